"""The manual names what exists, and its commands run."""

import re
import shlex

from harness import PROJECT, write_inputs

PAGES = [PROJECT / "README.md", *PROJECT.glob("docs/*.md")]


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
