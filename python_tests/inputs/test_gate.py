"""Wrong input stops a plain `dbt run`, says why, and leaves every table as it was."""

import shutil

import pandas as pd
import pytest
from harness import write_inputs

SESSIONS = "session_id,member_id,started_at\n"
GOOD = {"sessions": SESSIONS + "1,1,2026-01-31\n"}
SELECT = "+stg_netwake__sessions"
FORMATTED_IDS = ["1.23457E+15", "2.2345678E7", "2,000.00", "2\xa0345", "9007199254740994.0"]

IMPOSSIBLE = ["2026-02-30", "2026013114", "202601311405"]
WIDE = ",".join(["member_id", *(f"c{n}" for n in range(501))])

# The gate names every fault among the values at once.
WRONG_VALUES = {
    "sessions": SESSIONS
    + "".join(f"1,1,{text}\n" for text in ["2026-01-31", *IMPOSSIBLE])
    + "".join(f'1,"{text}",2026-01-31\n' for text in FORMATTED_IDS),
    "connections": "member_id,other_member_id,connected_at,disconnected_at\n"
    "1,2,01/02/2026,26/01/31\n1,3,,26/01/02\n",
    "outcomes": "member_id;spend\n1;1.234\n2;5\n",
    "candidates": pd.DataFrame({"member_id": [1], "candidate_id": 2, "p_connect": 1.5}),
    "assignments": "experiment_id,member_id,variant\nfeed,1,Control\nfeed,2,control\n",
    "experiments": "experiment_id\nFeed\n",
    "members": "member_id,city\n" + "".join(f"{n},city {n}\n" for n in range(1001)),
}
WRONG = {
    "values": (
        WRONG_VALUES,
        {"netwake_segment_by": "city"},
        [
            "sessions, column started_at: 3 row(s) cannot be read, such as '2026-02-30'. Write a",
            "column member_id: 5 row(s) cannot be read, such as '1.23457E+15'",
            "column connected_at: '01/02/2026' can be read in two ways",
            "column disconnected_at: '26/01/02' can be read in two ways",
            "netwake_date_order",
            "column spend: '1.234' can be read in two ways",
            "netwake_decimal_mark",
            "p_connect: 1 row(s) cannot be read, such as '1.5'. Write a number from 0 to 1",
            "experiment feed the variants Control and control",
            "the experiments Feed and feed",
            "city, which has 1001 values",
        ],
    ),
    "dates beside times": (
        {
            "sessions": "session_id,member_id,started_at,entry_channel\n"
            + "".join(f"{n},1,2026-01-31,badge\n" for n in range(10)),
            "notifications": "notification_id,recipient_id,channel,sent_at\n"
            "1,1,badge,2026-01-31 09:00\n",
        },
        {},
        ["column started_at: it holds only dates", "sent_at as dates too"],
    ),
    "missing column": (
        {"sessions": "session_id,user,started_at\n1,1,2026-01-31\n"},
        {},
        ["input sessions (sessions.csv) has no column member_id", "user", "rename"],
    ),
    "misnamed optional column": (
        {"sessions/channel=badge/a.csv": GOOD["sessions"]},
        {},
        ["no column entry_channel, but it has channel", "sessions.channel to the var"],
    ),
    "cut-off file": (
        {"sessions": SESSIONS + "1,1,2026-01-31\n2,1\n"},
        {},
        ["input sessions (sessions.csv) cannot be read", "Line: 3"],
    ),
    "misspelt category": (
        GOOD | {"members": "member_id,dept\n1,7\n"},
        {"netwake_categorical": ["dpt"]},
        ["netwake_categorical lists dpt"],
    ),
    "too many columns": (GOOD | {"members": WIDE}, {}, ["501 columns", "limit is 500"]),
    "too many segments": (
        GOOD,
        {"netwake_segment_by": WIDE.split(",")[:21]},
        ["more than 20 attributes"],
    ),
}


@pytest.fixture(scope="module")
def good(dbt):
    return dbt.run(GOOD, select=SELECT)


def rerun(dbt, good, inputs, **options):
    shutil.rmtree(good.data_dir)
    run = dbt.run(inputs, after=good, check=False, **{"select": SELECT, **options})
    return run, " ".join(run.output.split())


@pytest.mark.parametrize("inputs, settings, phrases", WRONG.values(), ids=WRONG)
def test_wrong_input_stops_the_run(dbt, good, inputs, settings, phrases):
    before = good.table("stg_netwake__sessions")
    run, output = rerun(dbt, good, inputs, vars=settings)
    assert not run.is_ok
    assert [phrase for phrase in phrases if phrase not in output] == [], output
    assert len(before) == 1
    assert run.table("stg_netwake__sessions").equals(before)


def test_a_later_selection_cannot_go_round_a_failed_gate(dbt, good):
    rerun(dbt, good, WRONG_VALUES)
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
