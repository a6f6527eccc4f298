"""pWA on CollegeMsg (Panzarasa, Opsahl and Carley, 2009) and travel.stackexchange.com."""

import pandas as pd
import pyarrow.compute as pc
import pytest
from retention.worlds import tables

from netwake.retention.activeness import fit_and_judge

END = pd.Timestamp("2025-06-30")


def messages(folder):
    rows = pd.read_parquet(folder / "collegemsg/events.parquet")
    at = pd.to_datetime(rows.ts, unit="s")
    return pd.DataFrame({"member": rows.src, "other": rows.dst, "at": at, "kind": "message"})


def posts(folder):
    rows = pd.read_parquet(folder / "stackexchange_travel/posts.parquet")
    rows = rows[rows.PostTypeId.isin([1, 2])].dropna(subset="OwnerUserId")
    asker = rows.ParentId.map(rows.set_index("Id").OwnerUserId)
    kind = rows.PostTypeId.map({1: "question", 2: "answer"})
    return pd.DataFrame(
        {"member": rows.OwnerUserId, "other": asker, "at": rows.CreationDate, "kind": kind}
    )


SITES = {"collegemsg": messages, "stackexchange_travel": posts}


@pytest.fixture(scope="module")
def sample(dbt, reference_data):
    """One build serves both: each is moved by whole weeks so that they end together."""
    parts = []
    for site, read in SITES.items():
        acts = read(reference_data)
        acts["at"] += END - acts["at"].max().to_period("W").start_time
        for column in ("member", "other"):
            acts[column] = site + acts[column].astype("Int64").astype("string")
        parts.append(acts)
    acts = pd.concat(parts, ignore_index=True).reset_index()
    received = acts[(acts.member != acts.other).fillna(False)].assign(channel="push")

    def renamed(rows, **names):
        return pd.DataFrame({name: rows[column] for name, column in names.items()})

    inputs = {
        "sessions": renamed(acts, session_id="index", member_id="member", started_at="at"),
        "events": renamed(acts, member_id="member", event_name="kind", occurred_at="at"),
        "notifications": renamed(
            received, notification_id="index", recipient_id="other", channel="channel", sent_at="at"
        ),
        "connections": renamed(
            received, member_id="member", other_member_id="other", connected_at="at"
        ),
    }
    run = dbt.run(inputs, select="+int_netwake__sampled_snapshots +int_netwake__sampled_cohorts")
    return tables(run, "sampled_snapshots", "features", "sampled_cohorts")


@pytest.mark.parametrize("site", SITES)
def test_pwa_beats_last_weeks_sessions(sample, site):
    snapshots, features, cohorts = sample
    own = snapshots.filter(pc.starts_with(snapshots["member_id"], site))
    rows = fit_and_judge(own, features, cohorts, seed=1).to_pandas().query("part == 'evaluation'")
    rows = rows.set_index("model")[["examples", "auc", "log_loss", "calibration_error"]]
    print(site, rows.round(4), sep="\n")
    assert rows.auc["xgboost"] > rows.auc["last_week_sessions"] + 0.05
    assert rows.log_loss["xgboost"] < rows.log_loss["last_week_sessions"]
