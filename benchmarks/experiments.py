"""The experiment readout, from staged tables, beside tea-tasting and pandas with scipy.

Every side starts from the same DuckDB file, runs in a process of its own and may use all cores.
netwake's side is its own SQL as dbt compiles it, then its engine and library.

    uv run --group bench python benchmarks/experiments.py [--sides tea-polars netwake-whole]
"""

import argparse
import json
import multiprocessing
import resource
import sys
import tempfile
import time
import warnings
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from dbt_runs import run_dbt
from ratio import Ratio
from scipy import stats

from netwake.engine import DuckDBEngine
from netwake.experiments.experiment import Experiment, Settings
from netwake.experiments.hashing import TextTable
from netwake.experiments.readout import read_out, schema, to_table
from netwake.experiments.results import result_rows
from netwake.inequality.impacts import impact_rows

STAGING = "netwake.main_netwake_staging"
FIT = "int_netwake__experiment_fit"
METRICS = [f"metric_{number}" for number in range(10)]
SETTINGS = Settings()
CASES = {
    "ready outcomes, integer ids": ("bigint", False),
    "ready outcomes, text ids": ("string", False),
    "events with staggered assignment, text ids": ("string", True),
}
PEERS = {
    "tea-duckdb": ("tea-tasting on DuckDB, plain means", 2),
    "pandas-scipy": ("pandas with scipy", 5),
}


def stage(folder, members, experiments, ids, is_staggered):
    """Each experiment holds half of the members, and a quarter of each metric is not zero.

    The metrics are ready outcomes; or, with staggered assignment, events over 28 days.
    """
    (folder / "data").mkdir()
    (folder / "data/assignments.csv").write_text("experiment_id,member_id,variant\na,1,control\n")
    settings = {"netwake_data_dir": str(folder / "data"), "netwake_id_type": ids}
    run_dbt(folder, "run", "--select", f"+{FIT}", settings=settings)
    assigned_at = "moment(i, 50 + e, 14)" if is_staggered else "null::timestamp"
    values = f"""
        from range({members}) as members (i), range({len(METRICS)}) as metrics (m)
        select i, m, if(draw(i, m) < 0.25, draw(i, 10 + m) ** (-1 / 1.5), 0) as value"""
    with connect(folder) as connection:
        connection.execute(f"""
            create temp macro draw(i, stream) as ((hash(i * 1024 + stream) >> 11) + 1) / 2 ** 53;
            create temp macro moment(i, stream, days) as
                timestamp '2026-01-05' + to_seconds(floor(draw(i, stream) * days * 86400));
            create or replace table stg_netwake__assignments as select
                'experiment_' || e as experiment_id, i::{ids} as member_id,
                if(draw(i, 100 + e) < 0.25, 'control', 'treatment') as variant,
                {assigned_at} as assigned_at, null::string as cluster_id
            from range({experiments}) as experiments (e), range({members}) as members (i)
            where draw(i, 100 + e) < 0.5 order by e, i;
            create or replace table int_netwake__members as
            select i::{ids} as member_id, null::timestamp as joined_at
            from range({members}) as members (i);
            update int_netwake__run_window set as_of = timestamp '2026-02-02'""")
        connection.execute(
            f"""insert into stg_netwake__events by name select i as member_id, value,
                'metric_' || m as event_name, moment(i, 20 + m, 28) as occurred_at
            from ({values}) where value > 0 order by occurred_at"""
            if is_staggered
            else f"""insert into stg_netwake__outcomes by name
            select i as member_id, 'metric_' || m as name, value as number_value
            from ({values}) order by i, m"""
        )


def connect(folder):
    connection = duckdb.connect(folder / "netwake.duckdb")
    connection.execute(f"use {STAGING}; set memory_limit = '3GB'")
    connection.execute("set enable_progress_bar = false")
    return connection


def netwake(connection, folder, function):
    nodes = json.loads((folder / "target/manifest.json").read_text())["nodes"]
    steps = {}

    def build(node):
        is_ours = node["path"].startswith("experiments") or node["name"].endswith("_starts")
        if node["name"] in steps or not is_ours:
            return
        for parent in node["depends_on"]["nodes"]:
            build(nodes[parent])
        if node["language"] == "sql":
            kind, start = node["config"]["materialized"], time.process_time()
            connection.execute(
                f"create or replace {kind} {node['relation_name']} as {node['compiled_code']}"
            )
            steps[node["name"]] = time.process_time() - start

    build(nodes[f"model.netwake.{FIT}"])
    names = """experiment_arms experiment_members experiment_series own_outcomes shared_values
        experiment_activity experiment_traits"""
    relations = [connection.table(f"int_netwake__{name}") for name in names.split()]
    relations[1] = relations[1].select("* exclude (window_end)")
    engine, start = DuckDBEngine(), time.process_time()
    columns = schema(engine.schema(relations[1]).field("member_id").type)
    table = engine.apply(function, columns, *relations, by=["experiment_id"])
    steps[FIT] = time.process_time() - start
    profile = {name.split("__")[1]: round(took, 2) for name, took in steps.items() if took > 0.05}
    print("CPU seconds:", profile, file=sys.stderr)
    return {
        f"{row['experiment_id']} {row['metric']} {row['epsilon']}": row["p_value"]
        for row in table.to_pylist()
        if row["estimator"] == "winsorized" and row["p_value"] is not None
    }


def winsorized_and_atkinson(*tables):
    """The part of the readout that the peers are compared on."""
    experiment = Experiment(*tables[:-1])
    rows = [
        row | {"experiment_id": experiment.id, "metric": metric.name}
        for metric in experiment.metrics()
        for part in (result_rows, impact_rows)
        for row in part(experiment, metric, SETTINGS, estimators=["winsorized"])
    ]
    return to_table(rows, schema(experiment.members["member_id"].type))


def member_tables(connection, is_staggered):
    """Each experiment's id, and the query for its row per member, which the peers need."""
    if is_staggered:
        sums = (f"sum(if(event_name = '{m}', value, 0)) as {m}" for m in METRICS)
        query = f"""select any_value(variant) as variant, {", ".join(sums)}
            from stg_netwake__assignments as a left join stg_netwake__events as e
            on a.member_id = e.member_id and occurred_at >= assigned_at
            where experiment_id = '{{}}' group by a.member_id"""
    else:
        columns = (f"max(if(name = '{m}', number_value, null)) as {m}" for m in METRICS)
        connection.execute(f"""create temp table wide as select member_id, {", ".join(columns)}
            from stg_netwake__outcomes group by member_id""")
        query = f"""select variant, {", ".join(METRICS)} from stg_netwake__assignments
            join wide using (member_id) where experiment_id = '{{}}'"""
    ids = connection.sql("select distinct experiment_id from stg_netwake__assignments").fetchall()
    return [(name, query.format(name)) for (name,) in ids]


def tea_tasting(connection, is_staggered, back_end):
    import ibis
    import tea_tasting as tt

    # Ibis 12 calls this by its name in DuckDB 1.
    duckdb.DuckDBPyConnection.fetch_arrow_table = duckdb.DuckDBPyConnection.to_arrow_table
    read = {
        "duckdb": ibis.duckdb.from_connection(connection).sql,
        "polars": lambda query: connection.sql(query).pl(),
        "pyarrow": lambda query: connection.sql(query).to_arrow_table(),
        "pandas": lambda query: connection.sql(query).df(),
    }[back_end]
    experiment = tt.Experiment({metric: tt.Mean(metric) for metric in METRICS})
    for _, query in member_tables(connection, is_staggered):
        experiment.analyze(read(query), "control")
    return {}


def pandas_with_scipy(connection, is_staggered):
    def cap(column):
        return max(column.quantile(0.999), column[column > 0].quantile(0.9))

    p_values = {}
    for name, query in member_tables(connection, is_staggered):
        frame = connection.sql(query).df()
        is_treated = frame.variant == "treatment"
        arms = frame[METRICS][is_treated], frame[METRICS][~is_treated]
        for metric in METRICS:
            limit, n_t = cap(frame[metric]), len(arms[0])
            capped = (arm[metric].clip(upper=limit) for arm in arms)
            p_values[f"{name} {metric} None"] = stats.ttest_ind(*capped, equal_var=False).pvalue
            columns = (arm[metric].to_numpy() for arm in arms)
            x = np.concatenate([c / np.exp(np.log(c[c > 0]).mean()) for c in columns])
            x = np.minimum(x, max(np.quantile(x, 0.999), np.quantile(x[x > 0], 0.9)))
            for epsilon in SETTINGS.epsilons:
                powers = x ** (1 - epsilon)
                for arm in (slice(n_t), slice(n_t, None)):
                    atkinson_influence(x[arm], powers[arm], epsilon).var()
                f = atkinson_influence(x, powers, epsilon)
                se = np.sqrt(f.var() * (1 / n_t + 1 / (len(x) - n_t)))
                z = (f[:n_t].mean() - f[n_t:].mean()) / se
                p_values[f"{name} {metric} {epsilon}"] = 2 * stats.norm.sf(abs(z))
    return p_values


def atkinson_influence(x, powers, epsilon):
    m, a = x.mean(), powers.mean()
    return -(a ** (1 / (1 - epsilon)) / m) * (powers / ((1 - epsilon) * a) - x / m)


def sides(folder, is_staggered):
    return {
        "netwake": partial(netwake, folder=folder, function=winsorized_and_atkinson),
        "netwake-whole": partial(
            netwake, folder=folder, function=partial(read_out, settings=SETTINGS)
        ),
        **{
            f"tea-{name}": partial(tea_tasting, is_staggered=is_staggered, back_end=name)
            for name in ("duckdb", "polars", "pyarrow", "pandas")
        },
        "pandas-scipy": partial(pandas_with_scipy, is_staggered=is_staggered),
    }


def measure(folder, side, is_staggered):
    """One side's elapsed seconds and p-values, with its imports and compiling left out."""
    peers = ("ibis.backends.duckdb", "polars", "tea_tasting") if side.startswith("tea") else ()
    for module in ("pandas", "pyarrow.acero", *peers):
        __import__(module)
    warnings.filterwarnings("ignore", module="ibis")
    if side.startswith("netwake"):
        TextTable(pa.chunked_array([["id"]]))
    with connect(folder) as connection:
        start, cpu_start = time.perf_counter(), time.process_time()
        p_values = sides(folder, is_staggered)[side](connection)
        seconds, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak / (1e9 if sys.platform == "darwin" else 1e6)
    print(f"{side}: {seconds:.2f} s, {cpu:.2f} CPU s, {gigabytes:.1f} GB", file=sys.stderr)
    return seconds, p_values


def apart(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def ratios(members=2_000_000, experiments=20, peers=tuple(PEERS)):
    size = f"{members:,} members, {experiments} experiments, {len(METRICS)} metrics"
    for case, (ids, is_staggered) in CASES.items():
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            apart(stage, folder, members, experiments, ids, is_staggered)
            seconds, p_values = apart(measure, folder, "netwake", is_staggered)
            for side in peers:
                peer_seconds, peer_p_values = apart(measure, folder, side, is_staggered)
                for key, p_value in peer_p_values.items():
                    assert np.isclose(p_value, p_values[key], rtol=1e-6), f"{key} differs"
                peer, target = PEERS.get(side, (side, 2 if side.startswith("tea") else 1))
                work = f"winsorized tests and Atkinson: {size}; {case}"
                yield Ratio(work, peer, seconds, peer_seconds, target)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--members", type=int, default=2_000_000)
    parser.add_argument("--experiments", type=int, default=20)
    parser.add_argument("--sides", nargs="*", default=list(PEERS), choices=list(sides(None, False)))
    options = parser.parse_args()
    for ratio in ratios(options.members, options.experiments, options.sides):
        print(ratio, flush=True)


if __name__ == "__main__":
    main()
