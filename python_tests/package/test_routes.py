"""The three ways to use netwake from outside its checkout, each in a new environment."""

import os
import shutil
import subprocess
import tomllib

import duckdb
import pytest
from harness import PROJECT, write_inputs

UV = os.environ.get("UV") or shutil.which("uv")
pytestmark = pytest.mark.skipif(
    not UV or not (PROJECT / ".git").exists(), reason="needs uv and a git checkout"
)

INPUTS = {
    "sessions": "session_id,member_id,started_at,entry_channel\n1,ann,2026-01-02 12:00:00,badge\n",
    "notifications": "notification_id,recipient_id,channel,sent_at,actor_id\n"
    "1,ann,badge,2026-01-02 09:00:00,bob\n2,ann,badge,2026-01-02 10:00:00,cy\n",
    "assignments": "experiment_id,member_id,variant,assigned_at\n"
    "x,bob,control,2026-01-02\nx,cy,new,2026-01-02\n",
}
MAIN_JOB = "--select +tag:attribution +tag:experiments"


class Environment:
    def __init__(self, folder, *requirements):
        self.folder = folder
        pins = tomllib.loads((PROJECT / "pyproject.toml").read_text())["tool"]["uv"]
        (folder / "pins.txt").write_text("\n".join(pins["constraint-dependencies"]))
        self.shell(f"{UV} venv env", folder)
        self.install(*requirements)

    def install(self, *requirements):
        self.shell(f"{UV} pip install -p env -c pins.txt {' '.join(requirements)}", self.folder)

    def shell(self, line, cwd, check=True):
        path = f"{self.folder / 'env/bin'}{os.pathsep}{os.environ['PATH']}"
        # Python must write its byte code, or every dbt call compiles its imports again.
        env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "NETWAKE"))}
        done = subprocess.run(
            line, shell=True, cwd=cwd, env=env | {"PATH": path}, capture_output=True, text=True
        )
        assert (done.returncode == 0) == check, done.stdout[-5000:] + done.stderr[-2000:]
        return " ".join((done.stdout + done.stderr).split())


def query(project, sql):
    with duckdb.connect(project / "netwake.duckdb", read_only=True) as connection:
        return connection.sql(sql).fetchall()


def assert_main_job_ran(project):
    credits = "select actor_id, downstream_sessions from netwake__notification_credits order by 1"
    assert query(project, credits) == [("bob", 0.5), ("cy", 0.5)]
    assert query(project, "select members from netwake__experiment_health") == [(2,)]


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_init_then_build(tmp_path, route):
    requirement = f"git+{PROJECT.as_uri()}"
    if route == "wheel":
        subprocess.run([UV, "build", "-q", "--wheel", "-o", tmp_path, PROJECT], check=True)
        requirement = str(next(tmp_path.glob("*.whl")))
    environment = Environment(tmp_path, requirement)
    environment.shell("netwake init first", tmp_path)
    project = (tmp_path / "first").rename(tmp_path / "moved")
    write_inputs(project / "data", INPUTS)
    environment.shell(f"dbt deps && dbt build {MAIN_JOB}", project)
    assert_main_job_ran(project)
    assert list(tmp_path.glob("env/lib/*/site-packages/dbt/adapters/netwakespark/include/macros/*"))


def test_a_host_project_uses_its_own_models_and_sources(tmp_path):
    environment = Environment(tmp_path, "dbt-core", "dbt-duckdb")
    head = environment.shell("git rev-parse HEAD", PROJECT)
    host = tmp_path / "host"
    write_inputs(host / "raw", INPUTS)
    files = {
        "profiles.yml": (PROJECT / "profiles.yml").read_text(),
        "packages.yml": f"packages: [{{git: '{PROJECT.as_uri()}', revision: '{head}'}}]",
        "dbt_project.yml": """
name: host
profile: netwake
flags: {send_anonymous_usage_stats: false, require_ref_searches_node_package_before_root: true}
vars:
  netwake_sessions: "{{ ref('sessions') }}"
  netwake_members: "{{ ref('members') }}"
  netwake_assignments: "{{ ref('assignments') }}"
  netwake_notifications: "{{ source('raw', 'notifications') }}"
""",
        "models/sessions.sql": "select * from 'raw/sessions.csv'",
        "models/assignments.sql": "select * from 'raw/assignments.csv'",
        "models/members.sql": "select 'ann' as member_id, 30 as age",
        "models/raw.yml": "sources: [{name: raw, schema: main, tables: [{name: notifications}]}]",
    }
    write_inputs(host, files)
    with duckdb.connect(host / "netwake.duckdb") as connection:
        connection.read_csv(str(host / "raw/notifications.csv")).create("notifications")

    output = environment.shell("dbt deps && dbt build", host, check=False)
    assert "pip install ./dbt_packages/netwake" in output
    environment.install("./host/dbt_packages/netwake")
    output = environment.shell("dbt build --warn-error", host)
    assert_main_job_ran(host)
    assert query(host, "select count(*) from main_netwake_staging.int_netwake__members") == [(3,)]
    assert "seed" not in output
    assert "unit_test" not in output
