"""Puts the page together."""

import base64
import gzip
import hashlib
import json
from collections import Counter
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import quote

import altair
import jinja2
import vl_convert
from markupsafe import Markup

from netwake import __version__
from netwake.report import sections, text
from netwake.report.experiments import panel, read_experiments, verdict
from netwake.report.parts import Choice
from netwake.report.source import Outputs

MARK = "<!doctype html>\n<!-- netwake report -->"
ASSETS = files("netwake.report") / "assets"


def render(outputs: Outputs) -> str:
    try:
        return _render(outputs)
    except KeyError as error:
        raise ValueError(
            f"The tables lack {error}, so another version of netwake may have built them. "
            "Run `dbt build` again."
        ) from error


def _render(outputs: Outputs) -> str:
    specs: dict[str, int] = {}
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("netwake.report", "assets"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.tests["choice"] = lambda block: isinstance(block, Choice)
    environment.globals |= {
        "spec_number": lambda spec: specs.setdefault(spec, len(specs)),
        "plural": text.plural,
    }
    macros: Any = environment.get_template("blocks.html").module
    experiments: list[dict[str, Any]] = [
        {
            "name": experiment.name,
            "anchor": "experiment-" + quote(experiment.name, safe=""),
            "verdict": verdict(experiment),
            "body": _pack(macros.panel(panel(experiment))),
        }
        for experiment in read_experiments(outputs)
    ]
    experiments.sort(key=lambda entry: entry["verdict"].flags[0].order)
    shown = [(section, macros.blocks(section.blocks)) for section in sections.build(outputs)]
    script = _vega() + "\n" + (ASSETS / "page.js").read_text(encoding="utf-8")
    runs = sorted(set(outputs.runs.values()))
    return MARK + environment.get_template("page.html").render(
        version=__version__,
        built_at=[started_at for started_at, _ in runs],
        older=[name for name, run in outputs.runs.items() if run != runs[-1]],
        experiments=experiments,
        tally=Counter(entry["verdict"].flags[0] for entry in experiments),
        sections=shown,
        specs=[json.loads(spec) for spec in specs],
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _pack(html: str) -> str:
    """A panel is stored compressed, and the browser unpacks it when it is opened."""
    return base64.b64encode(gzip.compress(html.encode(), 6, mtime=0)).decode()


@cache
def _vega() -> str:
    version: Any = altair.SCHEMA_VERSION.rpartition(".")[0]
    return vl_convert.javascript_bundle(vl_version=version)  # type: ignore[call-arg]
