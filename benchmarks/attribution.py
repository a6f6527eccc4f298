"""Attribution, from staged tables to notification credits, beside the textbook range join.

netwake's side is its own models, as dbt compiles them. Both sides match clicks, split badge
sessions and write the same table, on one thread of the same in-memory DuckDB.

    uv run --group bench python benchmarks/attribution.py [--ids bigint] [--notifications N]
    uv run --group bench python benchmarks/attribution.py --capacity 100_000_000
"""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path

import duckdb
from dbt_runs import run_dbt, run_dbt_within
from ratio import Ratio

STAGING = "netwake.main_netwake_staging"
OUTPUT = "netwake__notification_credits"
# Each kind of id: its netwake_id_type, and how one is made from a number.
IDS = {
    "bigint": ("bigint", "i"),
    "digits": ("string", "i::string"),
    "uuid": ("string", "md5(i::string)"),
}

TEXTBOOK = """
with clicks as (
    select n.notification_id, n.recipient_id, n.channel, 1e0 as fraction
    from stg_netwake__sessions as s
    join stg_netwake__notifications as n on s.notification_id = n.notification_id
        and s.member_id = n.recipient_id and n.sent_at <= s.started_at
    qualify row_number() over (partition by s.session_id
        order by case when s.entry_channel = n.channel then 0 else 1 end, n.sent_at desc, n.channel
    ) = 1
), pairs as (
    select n.notification_id, n.recipient_id, n.channel,
        1e0 / count(*) over (partition by s.session_id) as fraction
    from stg_netwake__sessions as s
    join stg_netwake__notifications as n on s.member_id = n.recipient_id
        and n.sent_at between s.started_at - interval 24 hour and s.started_at
    where s.entry_channel = 'badge' and s.notification_id is null and n.channel = 'badge'
), earned as (
    select notification_id, recipient_id, channel, sum(fraction) as sessions
    from (from clicks union all from pairs) group by all
)
select notification_id, recipient_id, channel, nullif(actor_id, recipient_id) as actor_id,
    product, sent_at, coalesce(sessions, 0) as downstream_sessions
from stg_netwake__notifications left join earned using (notification_id, recipient_id, channel)
"""


def define_inputs(connection, notifications, hubs, ids):
    """Views of 14 days, with a member per 20 notifications and 2 sessions per 5.

    One member per million notifications is a hub, with `hubs` × 2,000 notifications and `hubs` ×
    200 sessions a day. The totals do not change with `hubs`. 60% of the notifications are badges;
    half of the sessions come from the badge and a fifth from a click.
    """
    members, hub_count = notifications // 20, max(1, notifications // 10**6)
    connection.execute(f"""
        create macro id(i) as {IDS[ids][1]};
        create macro draw(i, stream) as (hash(i * 8 + stream) >> 11) / 2 ** 53;
        create macro moment(i, stream) as
            timestamp '2026-01-05' + to_seconds(floor(draw(i, stream) * 14 * 86400));
        create macro member(i, stream, hub_rows) as case when i < hub_rows * {hubs * hub_count}
            then i % {hub_count}
            else {hub_count} + floor({members} * draw(i, stream) ** 1.5)::bigint end;
        create view notifications as select
            id(i) as notification_id, id(member(i, 0, 28000)) as recipient_id,
            case when draw(i, 1) < 0.6 then 'badge' when draw(i, 1) < 0.85 then 'push'
                else 'email' end as channel,
            moment(i, 2) as sent_at, id(floor({members} * draw(i, 3))::bigint) as actor_id,
            ['feed', 'messaging', 'invitations'][1 + i % 3] as product,
            'post' as action_type, id(i // 3) as action_id
        from range({notifications}) as rows (i);
        create view sessions as select
            id(i) as session_id,
            id(if(clicked is null, member(i, 4, 2800), member(clicked, 0, 28000))) as member_id,
            if(clicked is null, moment(i, 5), moment(clicked, 2) + interval 5 minute) as started_at,
            entry_channel, id(clicked) as notification_id
        from (
            select i, case when draw(i, 6) < 0.5 then 'badge' when draw(i, 6) < 0.7 then 'push'
                    else 'direct' end as entry_channel,
                if(entry_channel = 'push', floor({notifications} * draw(i, 7))::bigint, null)
                    as clicked
            from range({notifications * 2 // 5}) as rows (i)
        )""")


def compile_models(folder, ids):
    """Each table and query on the way from the staged tables to the output, in dbt's order."""
    settings = {"netwake_id_type": IDS[ids][0]}
    run_dbt(folder, "compile", "--select", f"+{OUTPUT},tag:attribution", settings=settings)
    nodes = json.loads((folder / "target/manifest.json").read_text())["nodes"]
    models = {}

    def add(node):
        if node["resource_type"] == "model" and node["path"].startswith("attribution"):
            for parent in node["depends_on"]["nodes"]:
                add(nodes[parent])
            models[node["name"]] = node["relation_name"], node["compiled_code"]

    add(nodes[f"model.netwake.{OUTPUT}"])
    return models


def cpu_seconds(connection, table, query):
    """The best of three builds of a table, or of fewer once they have taken five seconds."""
    times = []
    while len(times) < 3 and sum(times) < 5:
        connection.execute(f"drop table if exists {table}")
        start = time.process_time()
        connection.execute(f"create table {table} as {query}")
        times.append(time.process_time() - start)
    return min(times)


def compare(models, notifications, hubs, ids, has_peer=True):
    """Both sides' CPU seconds, once their credits are seen to agree."""
    with duckdb.connect() as connection:
        connection.execute(f"attach ':memory:' as netwake; create schema {STAGING}; use {STAGING}")
        define_inputs(connection, notifications, hubs, ids)
        connection.execute("""
            create table stg_netwake__notifications as from notifications order by sent_at;
            create table stg_netwake__sessions as from sessions order by started_at;
            create table int_netwake__run_window as select null::timestamp as start_at;
            set threads = 1""")
        steps = {name: cpu_seconds(connection, *model) for name, model in models.items()}
        peer = None
        if has_peer:
            peer = cpu_seconds(connection, "textbook", TEXTBOOK)
            connection.execute("reset threads")
            [(wrong,)] = connection.sql(f"""
                select count(*) from textbook full join netwake.main.{OUTPUT} as ours
                    using (notification_id, recipient_id, channel)
                where (abs(textbook.downstream_sessions - ours.downstream_sessions) < 1e-9)
                    is not true""").fetchall()
            assert not wrong, f"{wrong} credits differ"
        profile = ", ".join(f"{name.split('__')[1]} {took:.2f}" for name, took in steps.items())
        print(f"{ids} ids, hubs ×{hubs}: {profile}", file=sys.stderr)
        return sum(steps.values()), peer


def ratios(notifications=10_000_000, kinds=("bigint", "uuid")):
    for ids in kinds:
        with tempfile.TemporaryDirectory() as name:
            models = compile_models(Path(name), ids)
        work = f"attribution, {ids} ids"
        base, peer = compare(models, notifications, 1, ids)
        yield Ratio(f"{work}, {notifications:,} notifications", "range join", base, peer, 2)
        # Beyond this the range join's pairs do not fit in memory.
        size = min(notifications, 10_000_000 if ids == "bigint" else 2_000_000)
        yield Ratio(f"{work}, {size:,}, hubs ×3", "range join", *compare(models, size, 3, ids), 8)
        hubs, _ = compare(models, notifications, 10, ids, has_peer=False)
        yield Ratio(f"{work}, hubs ×10", "itself at hubs ×1", hubs, base, 1 / 1.5)


def check_capacity(folder, notifications, ids):
    """Builds and tests the whole module from Parquet files, with DuckDB held to 8 GB."""
    (folder / "data").mkdir()
    with duckdb.connect() as connection:
        define_inputs(connection, notifications, 1, ids)
        connection.execute("""create view events as select member_id, session_id,
            if(hash(session_id) % 4 = 0, 'purchase', 'like') as event_name,
            started_at as occurred_at from sessions where hash(started_at) % 2 = 0""")
        for name in ("notifications", "sessions", "events"):
            connection.table(name).write_parquet(str(folder / f"data/{name}.parquet"))
    settings = {"netwake_data_dir": str(folder / "data"), "netwake_id_type": IDS[ids][0]}
    cost = run_dbt_within("8GB", folder, "build", "--select", "+tag:attribution", settings=settings)
    for name, (seconds, gigabytes) in cost.nodes.items():
        if seconds > 1:
            print(f"{seconds:6.1f} s {gigabytes:4.1f} GB {name}")
    print(f"{cost.seconds:6.1f} s {cost.gigabytes:4.1f} GB for {notifications:,} notifications")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--notifications", type=int, default=10_000_000)
    parser.add_argument("--ids", nargs="+", choices=IDS, default=["bigint", "uuid"])
    parser.add_argument("--capacity", type=int, help="build this many notifications in 8 GB")
    options = parser.parse_args()
    if options.capacity:
        with tempfile.TemporaryDirectory() as name:
            check_capacity(Path(name), options.capacity, options.ids[0])
        return
    for ratio in ratios(options.notifications, options.ids):
        print(ratio, flush=True)


if __name__ == "__main__":
    main()
