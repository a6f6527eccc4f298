import json
import resource

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from harness import write_inputs

from netwake.inputs import InputError
from netwake.inputs.folder import find_files
from netwake.inputs.landing import CONFIG, land

HEADER = "session_id,member_id\n"


def read(tmp_path, files, **settings):
    source = {
        "input": "sessions",
        "source": "files",
        "column_names": "session_id member_id",
        "name_filler": r"[\s_]",
        "has_others": False,
        "database_path": "netwake.duckdb",
        "own_table": "sources",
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
        ({"sessions/_SUCCESS.crc": ""}, "empty folder"),
        ({"sessions.parquet": "text"}, "sessions.parquet"),
        ({"sessions": "session_id,member_id,Member_ID\n"}, "two columns named member_id"),
        ({"sessions": pa.table([[1], [2]], ["member_id", "Member_ID"])}, "two columns named"),
        ({"sessions": (HEADER + "1,Jörg\n").encode("cp1252")}, "UTF-8"),
        ({"sessions": HEADER + '1,"2\n3,4\n'}, "quote"),
        ({"sessions": HEADER + "1,2,3\n"}, "as many values"),
        ({"sessions": HEADER + "1,2\nTotal,2\n\n"}, "totals"),
        ({"sessions": HEADER + "1,2\nTotal,2\n,\n"}, "totals"),
        ({"sessions": "Title\n\n" + HEADER + "1,2\n\n3\n"}, "Line: 6"),
        ({"sessions/a.csv": HEADER, "sessions/a.parquet": ""}, "two formats"),
        ({"sessions/a.csv": HEADER, "sessions/_delta_log/0.json": "{}"}, "Delta"),
        ({"sessions/a.csv": HEADER, "sessions/_temporary/0/b.csv": HEADER}, "not finished"),
    ],
)
def test_a_faulty_folder_is_named(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, files)


@pytest.mark.parametrize(
    "text, members",
    [
        (HEADER, []),
        (HEADER.strip(), []),
        ('"A wrapped\ntitle",\n' + HEADER + "1,a\n2,b\n", ["a", "b"]),
        ('"An open quote\n' + HEADER + '1,a\n2,"b"\n', ["a", "b"]),
        ('session_id,"Member\nID"\n1,a\n2,"b\nc"\n', ["a", "b\nc"]),
        (f"{HEADER}1,a\n{HEADER}2,b\n\ufeff{HEADER}3,c\n", ["a", "b", "c"]),
        (HEADER + '1,NULL\n2,\\N\n3,"NULL"\n4,None\n', [None, None, "NULL", "None"]),
        (HEADER + "1,NA\n2,b\n", [None, "b"]),
        (HEADER + "1,NA\n2,EMEA\n", ["NA", "EMEA"]),
        (HEADER + '1,NA\n2,"NA"\n3,DE\n', [None, "NA", "DE"]),
        ("session_id\tmember_id\r\n1\tJörg\r\n".encode("utf-16"), ["Jörg"]),
        ('"","session_id","member_id"\n"1",1,NA\n"2",2,"NA"\n', [None, "NA"]),
        ("\tsession_id\tmember_id\n0\t\ta\n", ["a"]),
    ],
)
def test_a_csv_file_gives_its_rows_and_no_others(tmp_path, text, members):
    rows = pq.read_table(read(tmp_path, {"sessions": text})["path"][0].as_py())
    assert rows.num_columns == 2
    assert rows.column(1).to_pylist() == members


@pytest.mark.parametrize("setting", ["export_dir", "work_dirs"])
def test_nothing_is_written_into_an_input(tmp_path, setting):
    inside = str(tmp_path / "data/sessions/out")
    value = inside if setting == "export_dir" else json.dumps([inside])
    with pytest.raises(InputError, match="inside an input"):
        read(tmp_path, {"sessions/a.csv": HEADER}, **{setting: value})


def test_a_copy_without_memory_names_the_remedy(tmp_path, monkeypatch):
    monkeypatch.setitem(CONFIG, "memory_limit", "10KB")
    with pytest.raises(InputError, match=r"sessions\.csv.*Out of Memory.*save it as Parquet"):
        read(tmp_path, {"sessions": HEADER + "1,2\n"})


def test_a_copy_without_room_names_the_remedy(tmp_path):
    write_inputs(tmp_path / "data", {"sessions": HEADER + "1,2\n"})
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(InputError, match=r"sessions\.csv.*Make room"):
            read(tmp_path, {})
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_two_databases_of_one_name_land_their_files_apart(tmp_path, monkeypatch):
    paths = set()
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        paths.add(read(tmp_path, {"sessions": HEADER})["path"][0])
    assert len(paths) == 2


def test_files_with_one_layout_share_a_part(tmp_path):
    files = {f"sessions/day={day}/a.csv": HEADER + "1,2\n" for day in range(3)}
    assert (
        len(read(tmp_path, files | {"sessions/b.csv": "member_id;session_id\n"})["part"].unique())
        == 2
    )
