"""One self-contained HTML page made from the output tables."""

import os
from pathlib import Path

from netwake.report.page import MARK, render
from netwake.report.source import read


def write(source: Path, output: Path, schema: str | None = None) -> None:
    """`source` is a DuckDB database or an export folder."""
    _check_replaceable(output)
    page = render(read(source, schema))
    output = output.resolve()
    output.parent.mkdir(parents=True, exist_ok=True)
    scratch = output.with_name(f".{output.name}.{os.getpid()}.tmp")
    try:
        scratch.write_bytes(page.encode())
        scratch.replace(output)
    finally:
        scratch.unlink(missing_ok=True)


def _check_replaceable(output: Path) -> None:
    if not output.exists():
        return
    if output.is_file():
        with output.open("rb") as file:
            if file.read(len(MARK)) in (b"", MARK.encode()):
                return
    raise FileExistsError(
        f"{output} exists and is not a netwake report, so it was kept. "
        "Give --output another file, such as report.html."
    )
