"""Defined metrics, windows, days and segments on random logs, against pandas and scipy."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

START, END = pd.Timestamp("2026-02-02"), pd.Timestamp("2026-02-16")
DAY, SIZE, ENROLLED = pd.Timedelta(days=1), 400, 300
ENDS = ("member_id", "other_member_id")
METRICS = """metric,event_name,aggregation,denominator_event_name,is_downstream,product,estimator
revenue,buy,,,,,winsorized
orders,buy,count,,,,cuped
bought,buy,any,,,,
order_value,buy,sum,buy,,,
orders_per_session,buy,count,sessions,,,
feed_visits,sessions,,,true,feed,raw
feed_revenue,buy,,,true,feed,
typo,byu,,,,,
no_product,sessions,,,true,fead,
"""


@pytest.fixture(scope="module")
def logs():
    """Times fall on half days, so that many lie exactly on the edge of a window."""
    rng = np.random.default_rng(0)

    def times(count, first, last):
        return START + DAY * rng.integers(2 * first, 2 * last, count) / 2

    sessions = pd.DataFrame({"session_id": range(5_000), "started_at": times(5_000, -20, 18)})
    sessions["member_id"] = (SIZE * rng.random(5_000) ** 2).astype(int)
    clicks = sessions[::2].assign(product=rng.choice(["feed", "mail"], 2_500), channel="push")
    sessions["notification_id"] = clicks.session_id.reindex(sessions.index).astype("Int64")
    notifications = clicks.rename(
        columns={
            "session_id": "notification_id",
            "member_id": "recipient_id",
            "started_at": "sent_at",
        }
    )
    notifications["actor_id"] = (notifications.recipient_id + rng.integers(1, SIZE, 2_500)) % SIZE
    events = sessions.sample(2_000, random_state=0).drop(columns="notification_id")
    events = events.rename(columns={"started_at": "occurred_at"})
    enrolled = pd.DataFrame({"member_id": range(ENROLLED), "assigned_at": times(ENROLLED, 0, 10)})
    enrolled["variant"] = np.where(enrolled.member_id % 2, "b", "control")
    edges = nx.to_pandas_edgelist(nx.powerlaw_cluster_graph(SIZE, 4, 0.5, seed=0), *ENDS)
    edges["connected_at"] = times(len(edges), -9, 0)
    # From its very start, the treatment makes half of its members' connections and ends the rest.
    is_treated = edges.member_id % 2 == 1
    edges.loc[is_treated & (edges.index % 2 == 0), "connected_at"] = START
    edges.loc[is_treated, "disconnected_at"] = START + DAY
    return {
        "connections": edges,
        "sessions": sessions,
        "notifications": notifications,
        "events": events.assign(event_name="buy", value=rng.lognormal(2, 1, 2_000)),
        "members": pd.DataFrame(
            {"member_id": range(SIZE), "country": rng.choice(["de", "fr"], SIZE)}
        ),
        "assignments": pd.concat(
            [
                enrolled.assign(experiment_id="e"),
                enrolled.assign(experiment_id="old", assigned_at=START - 19 * DAY),
            ]
        ),
        "experiments": pd.DataFrame({"experiment_id": ["e"], "started_at": START, "ended_at": END}),
        "metrics": METRICS,
    }


@pytest.fixture(scope="module")
def run(dbt, logs):
    settings = {
        "netwake_id_type": "bigint",
        "netwake_segment_by": ["Country"],
        "netwake_start_date": "2026-02-02",
        "netwake_epsilons": [0.5],
    }
    return dbt.run(logs, select="+tag:experiments +tag:inequality", vars=settings)


@pytest.fixture(scope="module")
def results(run):
    return run.table("netwake__experiment_results")


@pytest.fixture(scope="module")
def members(logs):
    return logs["assignments"].query("experiment_id == 'e'").set_index("member_id")


def metrics_between(logs, start, end):
    """Each metric of the members in `start`'s index, from `start` to just before `end`."""
    end = pd.Series(end, start.index)

    def total(rows, member, time, value=None):
        inside = rows[
            (rows[time] >= rows[member].map(start)) & (rows[time] < rows[member].map(end))
        ]
        groups = inside.groupby(member)
        return (groups[value].sum() if value else groups.size()).reindex(start.index, fill_value=0)

    feed = logs["notifications"].query("product == 'feed'")
    bought = feed.merge(logs["events"], left_on="notification_id", right_on="session_id")
    frame = pd.DataFrame(
        {
            "sessions": total(logs["sessions"], "member_id", "started_at"),
            "revenue": total(logs["events"], "member_id", "occurred_at", "value"),
            "orders": total(logs["events"], "member_id", "occurred_at"),
            "downstream_sessions": total(logs["notifications"], "actor_id", "sent_at"),
            "feed_visits": total(feed, "actor_id", "sent_at"),
            "feed_revenue": total(bought, "actor_id", "sent_at", "value"),
        }
    )
    return frame.assign(bought=frame.orders > 0).astype(float)


def welch(values):
    return stats.ttest_ind(*(values[values.index % 2 == arm] for arm in (1, 0)), equal_var=False)


def whole(results, estimator):
    query = "experiment_id == 'e' and segment_name == 'all' and estimator == @estimator"
    return results.query(query).set_index("metric")


def test_each_metric_counts_its_members_window(logs, members, results):
    values, earlier = (
        metrics_between(logs, members.assigned_at, END),
        metrics_between(logs, members.assigned_at - 14 * DAY, members.assigned_at),
    )
    for metric, column in values.items():
        assert whole(results, "raw").p_value[metric] == approx(welch(column).pvalue), metric
    adjusted = (
        values.orders - stats.linregress(earlier.orders, values.orders).slope * earlier.orders
    )
    assert whole(results, "cuped").p_value["orders"] == approx(welch(adjusted).pvalue)
    control = values[::2].sum()
    means = whole(results, "raw").control_mean
    assert means["order_value"] == approx(control.revenue / control.orders)
    assert means["orders_per_session"] == approx(control.orders / control.sessions)


def test_weekly_active_counts_finished_first_weeks(logs, members, results):
    start = members.assigned_at[members.assigned_at + 7 * DAY <= END]
    was_active = metrics_between(logs, start, start + 7 * DAY).sessions.clip(upper=1)
    row = whole(results, "raw").loc["weekly_active"]
    assert row.members_not_measured == ENROLLED - len(start) > 0
    assert row.p_value == approx(welch(was_active).pvalue)


def test_primary_rows_and_their_adjustment(results):
    primary = results.query("experiment_id == 'e' and is_primary")
    estimators = primary.groupby("metric").estimator.agg(set)
    assert estimators[["revenue", "orders", "bought", "feed_visits", "feed_revenue"]].tolist() == [
        {name} for name in ("winsorized", "cuped", "raw", "raw", "winsorized")
    ]
    for _, family in primary.dropna(subset="p_value").groupby(primary.segment_name == "all"):
        assert family.adjusted_p_value.tolist() == approx(
            stats.false_discovery_control(family.p_value)
        )
    assert "buy" not in estimators


def test_a_day_is_the_readout_of_the_data_up_to_it(run, logs, members):
    daily = run.table("netwake__experiment_daily").set_index(["metric", "date"])
    assert daily.is_complete.all()
    assert daily.loc["revenue"].index.tolist() == list(pd.date_range(START, END - DAY))
    for date in (START + DAY, START + 6 * DAY, END - DAY):
        start = members.assigned_at[members.assigned_at < date + DAY]
        revenue = metrics_between(logs, start, date + DAY).revenue
        test = welch(revenue.clip(upper=revenue.quantile(0.999)))
        row = daily.loc["revenue", date]
        assert row.control_n + row.treatment_n == len(start)
        assert row.effect / row.effect_se == approx(test.statistic)


def test_a_week_that_ends_with_the_experiment_is_in_its_last_day(run, members, results):
    assert (members.assigned_at + 7 * DAY == END).any()
    daily = run.table("netwake__experiment_daily").set_index(["metric", "date"])
    last, result = daily.loc["weekly_active", END - DAY], whole(results, "raw").loc["weekly_active"]
    columns = ["control_n", "treatment_n", "effect"]
    assert last[columns].tolist() == approx(result[columns].tolist())


def terciles(values):
    thirds = (values.rank() - 0.5) * 3 // len(values)
    return thirds.map({0: "low", 1: "middle", 2: "high"})


def test_segments_use_only_what_came_before(logs, members, results):
    rows = results.query("experiment_id == 'e' and metric == 'sessions' and estimator == 'raw'")
    means = rows.set_index(["segment_name", "segment_value"]).treatment_mean
    sessions = metrics_between(logs, members.assigned_at, END).sessions
    before = metrics_between(logs, pd.Series(START - 14 * DAY, members.index), START).sessions
    graph = nx.from_pandas_edgelist(logs["connections"].query("connected_at < @START"), *ENDS)
    capital = pd.Series(nx.effective_size(graph)).round(9).reindex(members.index, fill_value=0)
    levels = {
        "country": logs["members"].country[:ENROLLED],
        "engagement": terciles(before),
        "social_capital": terciles(capital),
    }
    for name, level in levels.items():
        expected = sessions[1::2].groupby(level).mean()
        assert means[name].to_dict() == approx(expected.to_dict())


def test_unknown_names_are_reported(run, results):
    remedies = run.table("netwake__experiment_problems").set_index("name").remedy
    assert "byu" in remedies["typo"]
    assert "fead" in remedies["no_product"]
    assert set(whole(results, "raw").status[["typo", "no_product"]]) == {"unknown_name"}


def test_an_experiment_from_before_the_history_has_no_numbers(run, results):
    old = results.query("experiment_id == 'old' and metric == 'sessions'")
    assert set(old.status) == set(old.health_status) == {"history_not_read"}
    assert old.control_mean.isna().all()
    impacts = run.table("netwake__inequality_impacts").query("experiment_id == 'old'")
    assert impacts[["impact", "sitewide_impact"]].isna().all(axis=None)


def atkinson(values, weights=None):
    return 1 - stats.pmean(values, 0.5, weights=weights) / np.average(values, weights=weights)


def test_the_site_is_measured_over_the_whole_experiment(run, logs):
    revenue = metrics_between(logs, pd.Series(START, range(SIZE)), END).revenue
    before, after = (
        atkinson(revenue, np.where(revenue.index < ENROLLED, 2 * (revenue.index % 2 == arm), 1))
        for arm in (0, 1)
    )
    impacts = run.table("netwake__inequality_impacts")
    row = impacts.query("experiment_id == 'e' and metric == 'revenue' and estimator == 'raw'").iloc[
        0
    ]
    assert (row.site_share, row.sitewide_impact) == approx((0.75, after - before))


def test_weekly_baselines_count_every_member(run, logs):
    weeks = run.table("netwake__inequality_baselines").query("metric == 'revenue'")
    assert weeks.is_complete.tolist() == [True, True, False]
    for row in weeks.itertuples():
        values = metrics_between(logs, pd.Series(row.week, range(SIZE)), row.week + 7 * DAY).revenue
        assert row.atkinson_index == approx(atkinson(values))
        assert row.top_1_percent_share == approx(values.nlargest(4).sum() / values.sum())
