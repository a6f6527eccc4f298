"""`netwake init`: a host dbt project with its own copy of the package."""

import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path

PACKAGE_PARTS = ("analyses", "macros", "models", "tests")

PROJECT = """\
name: netwake_project
version: "1.0.0"
profile: netwake

flags:
  send_anonymous_usage_stats: false
  hints_enabled: false
  indirect_selection: buildable
  require_ref_searches_node_package_before_root: true

vars:
  # The folder of your input files, such as data/sessions.parquet and data/assignments.csv.
  netwake_data_dir: data
"""

PACKAGES = """\
packages:
  - local: vendor/netwake
"""

IGNORED = """\
*.duckdb
*.duckdb.tmp/
*.duckdb.wal
.user.yml
data/
dbt_packages/
logs/
spark-warehouse/
target/
"""


def init(directory: Path, upgrade: bool = False) -> Iterator[str]:
    """Writes what is missing, and yields a line for the user about each step."""
    source = _package_source()
    (directory / "vendor").mkdir(parents=True, exist_ok=True)
    files = {
        "dbt_project.yml": PROJECT,
        "packages.yml": PACKAGES,
        "profiles.yml": (source / "profiles.yml").read_text(),
        ".gitignore": IGNORED,
    }
    for name, text in files.items():
        try:
            with (directory / name).open("x") as file:
                file.write(text)
            yield f"Wrote {directory / name}"
        except FileExistsError:
            yield f"Kept {directory / name}"
    if b"vendor/netwake" not in (directory / "packages.yml").read_bytes():
        yield "Add `- local: vendor/netwake` to the packages in packages.yml."
    if b"memory_limit" not in (directory / "profiles.yml").read_bytes():
        yield "Add `memory_limit: 40%` to the DuckDB config_options in profiles.yml."
    yield from _vendor(source, directory / "vendor" / "netwake", upgrade)
    yield f"Next, put your input files in {directory / 'data'}."
    yield f"Then run `dbt deps && dbt build` in {directory}."


def _vendor(source: Path, copy: Path, upgrade: bool) -> Iterator[str]:
    if copy.exists() and not upgrade:
        yield f"Kept {copy}; --upgrade replaces it"
        return
    # Renamed once it is whole, or the next `init` would keep half a package.
    fresh = copy.with_name(".netwake.tmp")
    shutil.rmtree(fresh, ignore_errors=True)
    for part in PACKAGE_PARTS:
        shutil.copytree(source / part, fresh / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(source / "dbt_project.yml", fresh)
    if copy.exists():
        backups = (copy.with_name(f"netwake.old{number}") for number in count(1))
        yield f"Moved the old copy to {copy.rename(next(p for p in backups if not p.exists()))}"
    yield f"Wrote {fresh.rename(copy)}"


def _package_source() -> Path:
    """The dbt files: inside an installed wheel, or at the top of a checkout."""
    library = Path(__file__).resolve().parent
    return library / "package" if (library / "package").is_dir() else library.parents[1]
