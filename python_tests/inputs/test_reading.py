import json

import duckdb
import pandas as pd
import pytest
from harness import write_inputs
from inputs import untidy

NAMES = ["a'\"; {{ 1 }} {% if %} *?[x] %s $a 日本", "b\\c"]
HEADER = " / ".join(NAMES)
# Zürich, composed and decomposed, in a CSV file and a Parquet file.
ODD_FILES = {
    f"adoptions/{NAMES[0]}/{NAMES[0]}.parquet": pd.DataFrame(
        {"member_id": [1], "product": "Z\xfcrich"}
    ),
    f"adoptions/{NAMES[1]}/{NAMES[1]}.csv": "member_id,product\n2,Zu\u0308rich\0\n",
    "members.csv": untidy.MEMBERS.rename(columns={"plan": HEADER}).to_csv(),
}


@pytest.fixture(scope="module")
def run(dbt, tmp_path_factory):
    files = untidy.FILES | ODD_FILES
    folder = write_inputs(tmp_path_factory.mktemp("data") / untidy.FOLDER, files)
    settings = untidy.VARS | {
        "netwake_export_dir": str(tmp_path_factory.getbasetemp() / "it's exported"),
        "netwake_categorical": [HEADER.upper()],
        "netwake_segment_by": [HEADER],
    }
    select = "staging int_netwake__run_window"
    return dbt.build(folder, select=select, vars=settings, env={"TZ": "America/New_York"})


def values(run, sql):
    return [None if pd.isna(value) else value for value in run.query(sql).iloc[:, 0]]


def test_times_in_any_spelling_become_utc(run):
    sql = "select started_at from stg_netwake__sessions order by cast(session_id as int)"
    assert dict(zip(untidy.TIMES, values(run, sql), strict=True)) == untidy.TIMES


def test_ids_compare_as_text(run):
    sql = "select actor_id, notification_id from stg_netwake__notifications where channel = 'badge'"
    assert values(run, f"{sql} order by 2") == list(untidy.IDS.values())


@pytest.mark.parametrize(
    "name, numbers", [("de", untidy.COMMA_NUMBERS), ("en", untidy.POINT_NUMBERS)]
)
def test_each_file_keeps_its_decimal_mark(run, name, numbers):
    sql = f"select value from stg_netwake__events where event_name = '{name}' order by member_id"
    assert values(run, sql) == list(numbers.values())


def test_parquet_types_and_the_earliest_of_a_repeated_key(run):
    rows = run.query(
        "select notification_id, recipient_id, sent_at, product from stg_netwake__notifications "
        "where channel = 'push' order by 1"
    )
    assert rows.to_numpy().tolist() == [
        ["100", "2", untidy.MIDNIGHT, untidy.HOSTILE],
        ["101", "2", untidy.NOON, untidy.HOSTILE],
    ]


def test_an_event_without_a_time_is_set_aside_and_one_without_a_value_counts_one(run):
    assert values(run, "select value from stg_netwake__events where member_id = '#7'") == [1]


def test_a_purchase_of_unknown_value_adds_nothing(run):
    sql = "select value from stg_netwake__events where member_id = 'b' order by 1"
    assert values(run, sql) == [0, 5]


def test_a_mistyped_year_does_not_move_the_clock(run):
    window = run.table("int_netwake__run_window").iloc[0]
    assert (window.first_activity_at.year, window.as_of.year) == (2026, 2026)
    sql = "select distinct year(occurred_at) from stg_netwake__events order by 1"
    assert values(run, sql) == [1970, 2026]


def test_the_end_of_a_date_that_varies_less_is_its_year(run):
    sql = "select cast(cast(posted_at as date) as string) from stg_netwake__posts order by 1"
    assert values(run, sql) == ["2026-01-31", "2026-02-01"]


def test_rs_na_is_no_cluster_and_an_ignored_column_is_no_time(run):
    sql = "select concat_ws('|', variant, cluster_id, assigned_at) from stg_netwake__assignments"
    assert values(run, sql) == ["Control"]


def test_oddly_named_files_are_read_and_a_name_has_one_unicode_form(run):
    assert values(run, "select product from stg_netwake__adoptions") == ["Z\xfcrich"] * 2


def test_attributes_are_numbers_or_categories(run):
    rows = run.query("select * from stg_netwake__member_attributes where member_id = '1'")
    found = {
        row.name: row.text_value if row.is_category else row.number_value
        for row in rows.itertuples()
    }
    assert found == {
        "age": 30.5,
        "zip": "007",
        "country": "NA",
        HEADER: "1",
        untidy.HOSTILE.lower(): 1,
    }


def test_a_time_among_the_attributes_is_a_category(run):
    sql = "select text_value from stg_netwake__member_snapshots where is_category order by name"
    assert values(run, sql) == ["2026-01-31", "2026-01-31 14:05:00"]


def test_codes_saved_as_floats_are_the_same_text(run):
    sql = "select action_type from stg_netwake__notifications where channel = 'push' order by 1"
    assert values(run, sql) == ["3", None]


def test_outcomes_keep_what_was_not_measured(run):
    sql = "select coalesce(number_value, -1) from stg_netwake__outcomes order by name, member_id"
    assert values(run, sql) == [1, 0, -1, 2]


def test_connections_merge_into_spells(run):
    sql = (
        "select concat_ws(' ', member_id, other_member_id, day(connected_at), "
        "day(disconnected_at)) "
        "from stg_netwake__connections order by 1"
    )
    assert values(run, sql) == ["1 2 1", "4 5", "6 7 1 12", "6 7 20"]


def test_untidy_rows_are_counted_with_one_warning(run):
    issues = run.table("netwake__input_issues")
    assert issues[["input", "issue", "row_count"]].to_numpy().tolist() == [
        ["connections", "ends_before_start", 1],
        ["connections", "self_loop", 1],
        ["data_dir", "unknown_file", 1],
        ["events", "empty_amount", 1],
        ["events", "missing_value", 1],
        ["events", "stray_time", 1],
        ["events", "two_spellings", 202],
        ["members", "repeated_key", 1],
        ["notifications", "missing_value", 1],
        ["notifications", "repeated_key", 1],
    ]
    assert list(run.statuses.values()).count("warn") == 1


def test_an_output_and_its_export_name_their_run(run):
    run_id = json.loads((run.folder / "target/run_results.json").read_text())["metadata"][
        "invocation_id"
    ]
    sql = "select comment from duckdb_tables() where table_name = 'netwake__input_issues'"
    export = run.folder.parent / "it's exported/netwake__input_issues.parquet"
    stamp = duckdb.execute("select decode(value) from parquet_kv_metadata(?)", [str(export)])
    assert run_id in values(run, sql)[0]
    assert run_id in stamp.fetchall()[0][0]
