"""Which file of a data folder belongs to which input."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

import pyarrow as pa

from netwake.inputs import InputError
lazy from netwake.simulate import write_demo

SUFFIXES = (".parquet", ".csv", ".csv.gz")
BATCHES = 64
# Beside these, a folder's files are not its rows.
MARKERS = {
    "_delta_log": "a Delta table, which keeps the files of deleted rows",
    ".hoodie": "a Hudi table, which keeps the files of deleted rows",
    "_temporary": "the output of a job that has not finished",
}

SCHEMA = pa.schema(
    {
        "batch": pa.int64(),
        "input": pa.string(),
        "origin": pa.string(),
        "path": pa.string(),
        "copy_path": pa.string(),
        "column_names": pa.string(),
        "name_filler": pa.string(),
        "has_others": pa.bool_(),
        "run_id": pa.string(),
    }
)


def find_files(sources: pa.Table) -> pa.Table:
    """One row per file. `input` is NULL for a file that has no input's name."""
    inputs = {row["input"]: row for row in sources.to_pylist()}
    settings = next(iter(inputs.values()))
    kinds = {row["source"] for row in inputs.values()}
    work_dir = _work_dir(settings)
    data_dir = Path(settings["data_dir"]).expanduser().resolve()
    export_dirs = [Path(settings["export_dir"]).expanduser()] if settings["export_dir"] else []
    if "files" in kinds:
        _refuse_writes_to_inputs(data_dir, inputs, work_dir, export_dirs)
    for folder in export_dirs:
        folder.mkdir(parents=True, exist_ok=True)
    if not kinds & {"files", "demo"}:
        return SCHEMA.empty_table()

    shutil.rmtree(work_dir, ignore_errors=True)
    work_dir.mkdir(parents=True)
    if "demo" in kinds:
        data_dir = work_dir / "demo"
        write_demo(data_dir)

    rows = [
        {
            **inputs.get(name or "", {}),
            "batch": number % BATCHES,
            "origin": path.relative_to(data_dir).as_posix(),
            "path": str(path),
            "copy_path": str(work_dir / f"{number}.parquet"),
            "run_id": settings["run_id"],
        }
        for number, (name, path) in enumerate(_files_by_input(data_dir, inputs))
    ]
    return pa.Table.from_pylist(rows, SCHEMA)


def _work_dir(settings: dict[str, Any]) -> Path:
    """One for each database and schema, so that two runs never read each other's files."""
    owner = f"{Path(settings['database_path']).resolve()} {settings['own_table']}"
    key = hashlib.sha256(owner.encode()).hexdigest()[:32]
    return Path(*json.loads(settings["work_dirs"]), "netwake_inputs", key).resolve()


def _refuse_writes_to_inputs(
    data_dir: Path, inputs: dict[str, Any], work_dir: Path, export_dirs: list[Path]
) -> None:
    if data_dir.is_relative_to(work_dir):
        raise InputError(f"netwake_data_dir lies in {work_dir}, which each run empties. Move it.")
    for folder in (work_dir, *export_dirs):
        if any(folder.resolve().is_relative_to(data_dir / name) for name in inputs):
            raise InputError(f"netwake would write to {folder}, inside an input. Name another.")


def _files_by_input(data_dir: Path, inputs: dict[str, Any]) -> list[tuple[str | None, Path]]:
    if not data_dir.is_dir():
        raise InputError(f"netwake_data_dir is {data_dir}, and there is no such folder.")
    found: list[tuple[str | None, Path]] = []
    entries: dict[str, Path] = {}
    for entry in sorted(filter(_is_shown, data_dir.iterdir())):
        name = _stem(entry) or (entry.name.lower() if entry.is_dir() else "")
        if name not in inputs:
            found.append((None, entry))
        elif name in entries:
            raise InputError(
                f"netwake input {name} is given twice in {data_dir}, as {entries[name].name} and "
                f"as {entry.name}. Remove one."
            )
        elif inputs[name]["source"] != "ref":
            entries[name] = entry
            paths = _walk(name, entry) if entry.is_dir() else [entry]
            if not paths:
                raise InputError(f"netwake input {name} is an empty folder. Fill it or remove it.")
            found += [(name, path) for path in paths]
    if not any(name for name, _ in found):
        raise InputError(
            f"netwake_data_dir {data_dir} holds no input. Name each file after its input, such as "
            f"sessions.parquet or assignments.csv. The inputs are: {', '.join(sorted(inputs))}."
        )
    return found


def _walk(name: str, folder: Path) -> list[Path]:
    for marker, kind in MARKERS.items():
        if (folder / marker).is_dir() and any((folder / marker).iterdir()):
            raise InputError(
                f"netwake input {name} holds {folder / marker}, so it is {kind}. "
                "Write its rows to a folder of plain Parquet files."
            )
    paths: list[Path] = []
    stems: dict[str, Path] = {}
    for entry in sorted(filter(_is_shown, folder.iterdir())):
        if entry.is_dir():
            paths += _walk(name, entry)
        elif (stem := _stem(entry)) is None:
            raise InputError(
                f"netwake input {name} holds {entry}, which is none of {', '.join(SUFFIXES)}. "
                "Convert it, or move it out of the folder."
            )
        elif stems.setdefault(entry.name[: len(stem)], entry) != entry:
            raise InputError(
                f"netwake input {name} holds {entry} in two formats, so its rows would count "
                "twice. Remove one, or rename it if their rows differ."
            )
        else:
            paths.append(entry)
    return paths


def _stem(path: Path) -> str | None:
    name = path.name.lower()
    return next((name.removesuffix(end) for end in SUFFIXES if name.endswith(end)), None)


def _is_shown(path: Path) -> bool:
    """Spark's markers, the simulator's truth and Office's lock files are not data."""
    return not path.name.startswith((".", "_", "~$"))
