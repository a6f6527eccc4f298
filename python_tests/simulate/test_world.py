"""The tables are tidy and agree with each other, at any size."""

import pandas as pd
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netwake.simulate import Scenario, simulate, write

KEYS = {
    "members": ["member_id"],
    "member_snapshots": ["member_id", "snapshot_date"],
    "connections": ["member_id", "other_member_id"],
    "sessions": ["session_id"],
    "notifications": ["notification_id", "recipient_id", "channel"],
    "assignments": ["experiment_id", "member_id"],
    "candidates": ["member_id", "candidate_id"],
}
SCALES = [name for name, value in vars(Scenario.null()).items() if value is not False and not value]


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(
    members=st.integers(100, 400),
    seed=st.integers(0, 2**40),
    days=st.integers(14, 40),
    scales=st.fixed_dictionaries(dict.fromkeys(SCALES, st.sampled_from([0, 1, 2]))),
)
def test_any_world_is_tidy(frames_of, members, seed, days, scales):
    world = frames_of(members, seed, days, Scenario(**scales))
    for name, key in KEYS.items():
        assert not getattr(world, name).duplicated(key).any(), name
    assert (world.connections.member_id < world.connections.other_member_id).all()
    assert (world.notifications.actor_id != world.notifications.recipient_id).all()
    assert world.truth["experiment_effects"].notna().all(axis=None)

    start = pd.Timestamp("2025-01-06", tz="UTC")
    for times in (world.sessions.started_at, world.notifications.sent_at, world.events.occurred_at):
        assert times.between(start, start + pd.Timedelta(days=days), "left").all()

    clicks = world.sessions.dropna().merge(
        world.notifications,
        how="left",
        left_on=["notification_id", "member_id", "entry_channel"],
        right_on=KEYS["notifications"],
    )
    assert (clicks.sent_at < clicks.started_at).all()
    events = world.events.merge(world.sessions, how="left", on=["session_id", "member_id"])
    assert (events.occurred_at >= events.started_at).all()


def test_responses_have_the_documented_chances_and_delays(planted):
    caused = planted.truth["session_causes"].merge(
        planted.sessions.drop(columns="notification_id").rename(
            columns={"member_id": "recipient_id", "entry_channel": "channel"}
        )
    )
    sent = planted.notifications.query("product == 'invitation'").merge(
        caused.drop(columns="actor_id"), how="left"
    )
    is_active = planted.weekly_sessions[planted.week_of(sent.sent_at), sent.recipient_id] > 0
    chances = sent[is_active].session_id.notna().groupby(sent.channel).mean()
    assert chances.to_dict() == pytest.approx(
        {"push": 0.75, "email": 0.45, "badge": 0.55}, abs=0.02
    )
    hours = (sent.started_at - sent.sent_at).dt.total_seconds().groupby(
        sent.channel
    ).median() / 3600
    assert hours.to_dict() == pytest.approx({"push": 1 / 6, "email": 2, "badge": 3}, rel=0.05)


def test_messages_travel_along_connections_that_exist(planted):
    messages = planted.notifications.query("product == 'message'").merge(
        planted.neighbors(planted.mondays[-1]),
        how="left",
        left_on=["actor_id", "recipient_id"],
        right_on=["member_id", "other_member_id"],
    )
    assert (messages.connected_at < messages.sent_at).all()


def test_the_seed_alone_decides():
    assert simulate(200, 5) == simulate(200, 5)
    assert simulate(200, 5).inputs["sessions"] != simulate(200, 6).inputs["sessions"]


def test_files_hold_the_tables_and_can_be_written_again(tmp_path):
    write(tmp_path, 300, 1, days=21)
    (tmp_path / "notes.txt").write_text("kept")
    write(tmp_path, 200, 2)
    world = simulate(200, 2)
    for folder, tables in ((tmp_path, world.inputs), (tmp_path / "_truth", world.truth)):
        assert {path.stem: pq.read_table(path) for path in folder.glob("*.parquet")} == tables
    assert (tmp_path / "notes.txt").read_text() == "kept"


@pytest.mark.parametrize("after_simulating", [False, True])
@pytest.mark.parametrize("name", ["members.parquet", "Sessions.CSV", "events/1.parquet"])
def test_other_data_is_left_alone(tmp_path, name, after_simulating):
    if after_simulating:
        write(tmp_path, 100, 1)
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    pd.DataFrame({"member_id": [1]}).to_parquet(path)
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    with pytest.raises(FileExistsError, match=name):
        write(tmp_path, 100, 2)
    assert {file: file.read_bytes() for file in tmp_path.rglob("*.*")} == before


@pytest.mark.parametrize(
    ("size", "message"),
    [
        ((0, 1, 14), "members must"),
        ((100, -1, 14), "seed must"),
        ((100, 1, 7), "days must"),
        ((10**9, 1, 14), "members × days"),
    ],
)
def test_a_size_out_of_range_is_refused_before_anything_is_written(tmp_path, size, message):
    with pytest.raises(ValueError, match=message):
        write(tmp_path / "out", *size)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("field", [{"lever": -1}, {"direct": float("nan")}, {"enrolled_share": 0}])
def test_a_scenario_out_of_range_is_refused(field):
    with pytest.raises(ValueError, match=next(iter(field))):
        Scenario(**field)
