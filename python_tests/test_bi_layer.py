"""What BI tools see: every output is documented, typed as documented, and free of NaN."""

import json
import os
import re
import shutil
from itertools import groupby

import pytest
from harness import OUTPUTS, PROJECT

from netwake.report.source import TABLES
from netwake.report.statuses import WORDS

TYPES = {"string": "VARCHAR"}


@pytest.fixture(scope="module")
def manifest(demo):
    return json.loads((demo.folder / "target/manifest.json").read_text())


@pytest.fixture(scope="module")
def outputs(manifest):
    return {name: manifest["nodes"][f"model.netwake.{name}"] for name in OUTPUTS}


def one_line(text):
    return " ".join(text.split())


def test_only_outputs_are_in_the_target_schema(demo):
    sql = "select table_name from information_schema.tables where table_schema = 'main' order by 1"
    assert demo.query(sql).table_name.tolist() == OUTPUTS


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_is_as_documented(demo, outputs, name):
    node = outputs[name]
    stored = demo.query(f"from duckdb_columns() where table_name = '{name}' order by column_index")
    documented = {
        column: (TYPES.get(entry["data_type"], entry["data_type"].upper()), entry["description"])
        for column, entry in node["columns"].items()
    }
    assert {
        row.column_name: (row.data_type, row.comment) for row in stored.itertuples()
    } == documented
    assert node["description"] and all(text for _, text in documented.values())
    assert node["language"] == "python" or node["contract"]["enforced"]
    doubles = stored[stored.data_type == "DOUBLE"].column_name
    not_finite = " or ".join(["false", *(f'not isfinite("{column}")' for column in doubles)])
    assert demo.query(f"from {name} where {not_finite} limit 1").empty


def test_every_analysis_runs_and_answers(dbt, demo, tmp_path):
    copy = type(demo)(tmp_path, True, "")
    shutil.copy(demo.database, copy.database)
    dbt.invoke("compile", after=copy, select="resource_type:analysis")
    queries = list(tmp_path.glob("target/compiled/netwake/analyses/**/*.sql"))
    assert len(queries) == len(list(PROJECT.glob("analyses/**/*.sql")))
    assert [path.name for path in queries if copy.query(path.read_text()).empty] == []


def test_the_exposure_lists_what_the_report_reads(manifest):
    parents = manifest["exposures"]["exposure.netwake.netwake_report"]["depends_on"]["nodes"]
    assert {parent.split("__")[1] for parent in parents} == set(TABLES)


def test_every_status_that_the_report_can_meet_has_words(outputs):
    columns = {column for node in outputs.values() for column in node["columns"]}
    named = {
        word
        for table in TABLES
        for name, column in outputs[f"netwake__{table}"]["columns"].items()
        if name in ("status", "issue")
        for word in re.findall(r"`([a-z]+(?:_[a-z]+)*)`", column["description"])
    }
    # A description also names inputs, estimators and models in back quotes.
    others = {"cuped", "doubly_robust", "variants", "metrics", "outcomes", "experiments"}
    assert {w for w in named - columns - others if not w.startswith("netwake")} <= set(WORDS)


def test_the_reference_page_follows_the_yaml(outputs):
    """UPDATE_DOCS=1 rewrites it."""
    lines = [
        "# Tables",
        "",
        "Every output and column. This page is generated from the models' YAML.",
    ]
    by_module = sorted(outputs.values(), key=lambda node: (node["fqn"][1], node["name"]))
    for module, nodes in groupby(by_module, lambda node: node["fqn"][1]):
        lines += ["", f"## {module.capitalize()}"]
        for node in nodes:
            lines += ["", f"### {node['name']}", "", one_line(node["description"]), ""]
            lines += ["| column | type | holds |", "|---|---|---|"]
            for name, column in node["columns"].items():
                text = one_line(column["description"]).replace("|", r"\|")
                lines.append(f"| {name} | {column['data_type']} | {text} |")
    page, text = PROJECT / "docs/tables.md", "\n".join(lines) + "\n"
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(text, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == text
