"""The adapter, on a project of three nodes."""

import os
import signal
import subprocess
import time

import pytest
from harness import DBT, PROJECT, write_inputs

FILES = {
    "dbt_project.yml": "{name: tiny, profile: netwake, flags: {send_anonymous_usage_stats: false},"
    " models: {+materialized: table, +persist_docs: {columns: true}}}",
    "seeds/names.csv": "name,n\nO'Neil,1\n,2\n",
    "models/failing.sql": "select name, {{ var('n', 'n') }} as n from {{ ref('names') }}",
    "models/models.yml": "models: [{name: failing, columns: [{name: n, description: It's n.}]}]",
    "models/killed.py": """
def model(dbt, session):
    import os, pathlib, time

    def slowly(batches):
        yield from batches
        if os.environ.get("HANG"):
            pathlib.Path(os.environ["HANG"]).touch()
            time.sleep(120)

    return dbt.ref("names").coalesce(1).mapInArrow(slowly, dbt.ref("names").schema)
""",
    "macros/show.sql": """
{% macro show() %}
{% for row in run_query("select * from netwake.failing join netwake.killed using (n) order by n") %}
{{ print(row.values() | join('|')) }}
{% endfor %}
{{ print(run_query("describe netwake.failing")[1].values() | join('|')) }}
{% endmacro %}
""",
}


@pytest.fixture
def start(tmp_path, spark_env):
    write_inputs(tmp_path, FILES)

    def start(*words, **env):
        return subprocess.Popen(
            [DBT, *words, "--target", "spark", "--profiles-dir", PROJECT],
            cwd=tmp_path,
            env={**os.environ, **spark_env, "NETWAKE_SPARK_MASTER": "local[2]", **env},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    return start


@pytest.mark.slow
def test_a_failed_and_a_killed_rebuild_keep_their_tables(start, tmp_path):
    assert "ERROR=0" in start("build").communicate()[0]

    marker = tmp_path / "is_writing"
    run = start("run", "--vars", "{n: n / (n - 2)}", HANG=str(marker))
    try:
        assert any("ERROR creating sql table" in line for line in run.stdout)
        deadline = time.monotonic() + 200
        while not marker.exists() and time.monotonic() < deadline:
            time.sleep(0.2)
        assert marker.exists()
        assert "Another run is using" in start("run").communicate()[0]
    finally:
        os.killpg(run.pid, signal.SIGKILL)
        run.communicate()

    output = start("run-operation", "show").communicate()[0]
    assert "1|O'Neil|O'Neil\n2|None|None\nn|bigint|It's n." in output, output


def test_without_java_the_message_says_so(start, tmp_path):
    assert "needs Java" in start("build", JAVA_HOME=str(tmp_path)).communicate()[0]
