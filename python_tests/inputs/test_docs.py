import os
import re

from harness import PROJECT, declaration

PAGE = PROJECT / "docs/inputs.md"


def describe(spec, columns):
    def kind(name):
        words = spec.get("one_of", {}).get(name)
        low, high = spec.get("between", {}).get(name, [None, None])
        bounds = "" if low is None else f" from {low}" + ("" if high is None else f" to {high}")
        return ", ".join(f"`{word}`" for word in words) if words else columns[name] + bounds

    return ", ".join(f"{name} ({kind(name)})" for name in columns)


def test_the_page_lists_the_declared_columns():
    """UPDATE_DOCS=1 rewrites the table."""
    table = "| input | required | optional | key |\n|---|---|---|---|\n" + "".join(
        f"| `{name}` | {describe(spec, spec['required'])} "
        f"| {describe(spec, spec.get('optional', {}))} | {', '.join(spec.get('key', []))} |\n"
        for name, spec in declaration().items()
    )
    block = r"(?s)(?<=<!-- declaration -->\n).*(?=<!-- /declaration -->)"
    page = re.sub(block, table, PAGE.read_text())
    if os.environ.get("UPDATE_DOCS"):
        PAGE.write_text(page)
    assert table in PAGE.read_text()
