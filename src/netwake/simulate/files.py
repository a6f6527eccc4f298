"""Writes a simulated world as a data folder."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from netwake.simulate.scenario import PLANTED, Scenario
from netwake.simulate.world import DEMO, simulate

TRUTH = "_truth"
_MARK = {b"written_by": b"netwake simulate"}
_DATA_SUFFIXES = (".parquet", ".csv", ".csv.gz")


def _is_ours(path: Path) -> bool:
    try:
        return _MARK.items() <= (pq.read_schema(path).metadata or {}).items()
    except OSError, pa.ArrowInvalid:
        return False


def _refuse_other_data(directory: Path) -> None:
    """Simulated files must neither replace a user's data nor lie beside it."""
    if directory.exists() and not directory.is_dir():
        raise FileExistsError(f"{directory} is a file. Name a new or empty folder.")
    for pattern in ("*", "*/*"):
        for path in directory.glob(pattern):
            if path.name.lower().endswith(_DATA_SUFFIXES) and not _is_ours(path):
                raise FileExistsError(
                    f"{directory} holds {path.relative_to(directory)}, which the simulator did not"
                    " write. Name a new or empty folder."
                )


def _write_table(path: Path, table: pa.Table) -> None:
    # A run that is stopped must not leave half a file, which the next would take for a user's.
    partial = path.with_name(f".{path.stem}.partial")
    text = [field.name for field in table.schema if field.type == pa.string()]
    pq.write_table(table.replace_schema_metadata(_MARK), partial, use_dictionary=text)
    partial.replace(path)


def write(
    directory: Path, members: int, seed: int, days: int = 14, scenario: Scenario = PLANTED
) -> None:
    """Write `<input>.parquet` for each input, and the true effects under `_truth/`.

    Raises FileExistsError if the folder holds other data, and ValueError for a size out of range.
    """
    directory = Path(directory)
    _refuse_other_data(directory)
    world = simulate(members, seed, days, scenario)
    (directory / TRUTH).mkdir(parents=True, exist_ok=True)
    files = {
        folder / f"{name}.parquet": table
        for folder, tables in ((directory, world.inputs), (directory / TRUTH, world.truth))
        for name, table in tables.items()
    }
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(_write_table, files, files.values()))


def write_demo(directory: Path) -> None:
    write(directory, *DEMO)
