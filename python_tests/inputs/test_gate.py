"""Wrong input stops a plain `dbt run`, says why, and leaves every table as it was."""

import shutil

import pandas as pd
import pytest
from harness import write_inputs

SESSIONS = "session_id,member_id,started_at\n"
GOOD = {"sessions": SESSIONS + "1,1,2026-01-31\n"}
SELECT = "+stg_netwake__sessions"
FORMATTED_IDS = ["1.23457E+15", "2.2345678E7", "2,000.00", "2\xa0345", "9007199254740994.0"]

WRONG = {
    "missing column": (
        {"sessions": "session_id,user,started_at\n1,1,2026-01-31\n"},
        ["input sessions (sessions.csv) has no column member_id", "user", "rename"],
    ),
    "impossible date": (
        {"sessions": SESSIONS + "1,1,2026-01-31\n2,1,2026-02-30\n3,1,2026013114\n4,1,202601311405"},
        ["input sessions, column started_at: 3 row(s)", "'2026-02-30'", "Write a time"],
    ),
    "ambiguous date": (
        {"sessions": SESSIONS + "1,1,01/02/2026\n"},
        ["column started_at", "'01/02/2026'", "netwake_date_order"],
    ),
    "ambiguous number in another input": (
        GOOD | {"outcomes": "member_id;spend\n1;1.234\n2;5\n"},
        ["input outcomes", "column spend", "'1.234'", "netwake_decimal_mark"],
    ),
    "rounded id": (
        {"sessions": SESSIONS + "".join(f'1,"{text}",2026-01-31\n' for text in FORMATTED_IDS)},
        ["column member_id: 5 row(s)", "1.23457E+15", "as text"],
    ),
    "out of range": (
        GOOD
        | {"candidates": pd.DataFrame({"member_id": [1], "candidate_id": 2, "p_connect": 1.5})},
        ["column p_connect", "'1.5'", "from 0 to 1"],
    ),
    "cut-off file": (
        {"sessions": SESSIONS + "1,1,2026-01-31\n2,1\n"},
        ["input sessions (sessions.csv) cannot be read", "Line: 3"],
    ),
}


@pytest.fixture(scope="module")
def good(dbt):
    return dbt.run(GOOD, select=SELECT)


def rerun(dbt, good, inputs, **options):
    shutil.rmtree(good.data_dir)
    run = dbt.run(inputs, after=good, check=False, **{"select": SELECT, **options})
    return run, " ".join(run.output.split())


@pytest.mark.parametrize("inputs, phrases", WRONG.values(), ids=WRONG)
def test_wrong_input_stops_the_run(dbt, good, inputs, phrases):
    before = good.table("stg_netwake__sessions")
    run, output = rerun(dbt, good, inputs)
    assert not run.is_ok
    assert [phrase for phrase in phrases if phrase not in output] == [], output
    assert len(before) == 1
    assert run.table("stg_netwake__sessions").equals(before)


def test_a_misspelt_category_is_not_read_as_a_number(dbt, good):
    inputs = GOOD | {"members": "member_id,dept\n1,7\n"}
    _, output = rerun(dbt, good, inputs, vars={"netwake_categorical": ["dpt"]})
    assert "netwake_categorical lists dpt" in output


def test_a_later_selection_cannot_go_round_a_failed_gate(dbt, good):
    rerun(dbt, good, WRONG["impossible date"][0])
    run = dbt.run(good.data_dir, after=good, check=False, select="stg_netwake__sessions")
    assert "have not passed" in run.output
    assert not run.is_ok


def test_forgotten_vars_do_not_bring_the_demo(dbt, good):
    run = dbt.run(after=good, check=False, select=SELECT)
    assert "netwake_demo: true" in run.output
    assert len(run.table("stg_netwake__sessions")) == 1


def test_settings_decide_what_is_read(dbt, tmp_path):
    days = ["01/02/2026", "02/02/2026", "01/03/2026", "02/03/2026", "soon"]
    inputs = {
        "sessions": SESSIONS + "".join(f"{n},41.0,{day}\n" for n, day in enumerate(days)),
        "events": pd.DataFrame(
            {
                "member_id": 41,
                "event_name": "view",
                "occurred_at": pd.to_datetime(["2026-02-01 23:59", "2026-02-02 00:00"], utc=True),
            }
        ),
    }
    settings = {
        "netwake_date_order": "dmy",
        "netwake_max_bad_share": 0.34,
        "netwake_id_type": "bigint",
        "netwake_start_date": "2026-02-16",
        "netwake_as_of": "2026-03-01T01:00:00+01:00",
    }
    select = f"{SELECT} stg_netwake__events +netwake__input_issues"
    run = dbt.run(
        write_inputs(tmp_path, inputs), select=select, vars=settings, env={"TZ": "Asia/Tokyo"}
    )
    sessions = run.table("stg_netwake__sessions")
    assert sessions[["session_id", "member_id"]].to_numpy().tolist() == [[1, 41], [2, 41]]
    assert len(run.table("stg_netwake__events")) == 1
    assert run.table("netwake__input_issues").example.tolist() == ["soon"]
