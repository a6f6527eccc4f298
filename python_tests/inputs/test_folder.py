import json

import pyarrow as pa
import pytest
from harness import write_inputs

from netwake.inputs import InputError
from netwake.inputs.folder import find_files
from netwake.inputs.landing import land

HEADER = "session_id,member_id\n"


def read(tmp_path, files, **settings):
    source = {
        "input": "sessions",
        "source": "files",
        "column_names": "session_id member_id",
        "has_others": False,
        "data_dir": str(write_inputs(tmp_path / "data", files)),
        "export_dir": "",
        "work_dirs": json.dumps([str(tmp_path), "work"]),
        "run_id": "1",
    }
    return land(find_files(pa.Table.from_pylist([source | settings])))


@pytest.mark.parametrize(
    "files, message",
    [
        ({}, "no such folder"),
        ({"visits": HEADER}, "holds no input"),
        ({"sessions": HEADER, "sessions/a.csv": HEADER}, "given twice"),
        ({"sessions/a.xlsx": ""}, "a.xlsx"),
        ({"sessions": ""}, "empty"),
        ({"sessions.parquet": "text"}, "sessions.parquet"),
        ({"sessions": "session_id,member_id,Member_ID\n"}, "two columns named member_id"),
        ({"sessions": (HEADER + "1,Jörg\n").encode("cp1252")}, "UTF-8"),
        ({"sessions": HEADER + '1,"2\n3,4\n'}, "quote"),
        ({"sessions": HEADER + "1,2,3\n"}, "as many values"),
        ({"sessions": HEADER + "1,2\nTotal,2\n\n"}, "totals"),
    ],
)
def test_a_faulty_folder_is_named(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, files)


@pytest.mark.parametrize("setting", ["export_dir", "work_dirs"])
def test_nothing_is_written_into_an_input(tmp_path, setting):
    inside = str(tmp_path / "data/sessions/out")
    value = inside if setting == "export_dir" else json.dumps([inside])
    with pytest.raises(InputError, match="inside an input"):
        read(tmp_path, {"sessions/a.csv": HEADER}, **{setting: value})


def test_files_with_one_layout_share_a_part(tmp_path):
    files = {f"sessions/day={day}/a.csv": HEADER + "1,2\n" for day in range(3)}
    assert (
        len(read(tmp_path, files | {"sessions/b.csv": "member_id;session_id\n"})["part"].unique())
        == 2
    )
