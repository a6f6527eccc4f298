"""The manual names what exists, and its commands run."""

import re
import shlex

import pytest
import yaml
from harness import PROJECT

PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
# These modules' own tests make the same selection in a new database.
MODULES = [
    "adoption",
    "attribution",
    "diversity",
    "experiments",
    "interference",
    "retention",
    "ties",
]
RUN_ELSEWHERE = [f"--select +tag:{module}" for module in MODULES]


def builds():
    """The manual's distinct `dbt build` commands, without the folder that each one reads."""
    found = {}
    for page in PAGES:
        for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.S):
            for command in re.findall(r"(?s)uv run dbt build(.*?)(?=\n\S|\Z)", block):
                words = shlex.split(command.replace("\\\n", ""), comments=True)
                at = words.index("--vars") if "--vars" in words else len(words)
                settings = yaml.safe_load("".join(words[at + 1 : at + 2])) or {}
                settings.pop("netwake_data_dir", None)
                args = words[:at] + words[at + 2 :]
                found[" ".join([*args, *settings])] = args, settings
    # The `demo` fixture is the bare command.
    return [
        pytest.param(*build, id=name, marks=[pytest.mark.slow] if name in RUN_ELSEWHERE else [])
        for name, build in found.items()
        if name
    ]


@pytest.mark.parametrize("args, settings", builds())
def test_a_command_runs_in_a_new_database(dbt, small_world, args, settings):
    inputs = None if "netwake_sessions" in settings else small_world
    assert "success" in dbt.build(inputs, args=args, vars=settings).statuses.values()


def test_every_var_is_documented():
    code = [*PROJECT.glob("macros/**/*.sql"), *PROJECT.glob("models/**/*.*")]
    used = {
        name
        for path in code
        if path.suffix in (".sql", ".yml")
        for name in re.findall(r"""var\(\s*['"](netwake_\w+)['"]""", path.read_text())
    }
    manual = "".join(page.read_text() for page in PAGES)
    assert {name for name in used if f"`{name}`" not in manual} == set()


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            path = page.parent / target if target else page
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.M) if anchor else []
            anchors = {re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings}
            if not path.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {target}#{anchor}")
    assert broken == []


def test_dbt_docs_compile_before_anything_is_built(dbt):
    run = dbt.invoke("docs generate")
    assert set(run.statuses.values()) == {"success"}
    assert (run.folder / "target/catalog.json").exists()
