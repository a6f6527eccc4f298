"""Runs the module's SQL, as dbt compiled it for the demo, on other simulated worlds.

Every world of the demo's length has its features and dates, so the statements fit them all, and a
world costs its queries alone.
"""

import json

import duckdb
from dbt_runs import run_dbt

STAGING = "netwake.main_netwake_staging"
SETTINGS = {"netwake_id_type": "bigint"}
LONG = {
    "attributes": ("members", "member_id"),
    "snapshots": ("member_snapshots", "member_id, snapshot_date"),
}
COLUMNS = {
    "members": "member_id, joined_at::timestamp as joined_at",
    "sessions": "member_id, started_at::timestamp as started_at",
    "notifications": "recipient_id, sent_at::timestamp as sent_at, product::string as product",
    "events": "member_id, occurred_at::timestamp as occurred_at, event_name::string as event_name",
    "connections": """member_id, other_member_id, connected_at::timestamp as connected_at,
        null::timestamp as disconnected_at""",
    "candidates": "*",
    "features": "*",
}


class Replay:
    def __init__(self, manifest):
        nodes = json.loads(manifest.read_text())["nodes"].values()
        self._nodes = {node["name"]: node for node in nodes if node["resource_type"] == "model"}

    @classmethod
    def of_demo(cls, folder, selection="+tag:retention"):
        """Builds the demo in `folder`, unless that was done before."""
        manifest = folder / "demo_manifest.json"
        if not manifest.exists():
            folder.mkdir(exist_ok=True)
            run_dbt(folder, "run", "--select", selection, settings=SETTINGS)
            (folder / "target/manifest.json").rename(manifest)
        return cls(manifest)

    def connect(self, path=":memory:"):
        connection = duckdb.connect()
        connection.execute(f"""set timezone = 'UTC'; set enable_progress_bar = false;
            attach '{path}' as netwake;
            create schema if not exists {STAGING}; use {STAGING}""")
        return connection

    def stage(self, connection, inputs):
        """What staging would make of the simulator's inputs, with integer ids."""
        for name, columns in COLUMNS.items():
            connection.from_arrow(inputs[name]).select(columns).create(f"stg_netwake__{name}")
        for long, (name, key) in LONG.items():
            connection.register("wide", inputs[name])
            rows = [
                f"""select {key}, '{column}' as name, {is_text} as is_category,
                    {"null" if is_text else column}::double as number_value,
                    {column if is_text else "null"}::string as text_value from wide"""
                for column in inputs[name].column_names
                if column not in ("member_id", "joined_at", "snapshot_date")
                for is_text in [column in ("country", "industry")]
            ]
            connection.sql(" union all ".join(rows)).create(f"stg_netwake__member_{long}")
        connection.execute("""
            create table int_netwake__members as from stg_netwake__members;
            create table int_netwake__run_window as select max(started_at) as as_of,
                null::timestamp as start_at, null::timestamp as history_start_at,
                date_trunc('day', max(started_at)) + interval 1 day as sessions_until
            from stg_netwake__sessions""")

    def build(self, connection, *names):
        for name in names:
            node = self._nodes[name]
            kind, relation = node["config"]["materialized"], node["relation_name"]
            connection.execute(f"create or replace {kind} {relation} as {node['compiled_code']}")


SNAPSHOTS = [
    f"int_netwake__{name}"
    for name in (
        "member_weeks",
        "log_days",
        "log_weeks",
        "export_dates",
        "snapshot_dates",
        "found_features",
        "features",
        "look_backs",
        "connection_ends",
        "new_connections",
        "snapshot_members",
        *(
            f"{family}_features"
            for family in ("activity", "event", "liquidity", "network", "asset")
        ),
        "snapshots",
    )
]
SAMPLE = ["int_netwake__member_cohorts"]
SAMPLE += [f"int_netwake__sampled_{name}" for name in ("members", "snapshots", "cohorts")]
