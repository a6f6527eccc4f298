import re
import shutil

import duckdb
import pyarrow.parquet as pq
import pytest

from netwake.cli import main
from netwake.report.source import TABLES

HOSTILE = "</script><b>{{ 7 * 7 }}'\"&"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
QUIET += ["--no-first-run", "--disable-component-update"]


def export(demo, folder, change=lambda table, rows: rows):
    """The demo's tables as an export folder, each passed through `change` as a DuckDB relation."""
    folder.mkdir()
    with duckdb.connect(demo.database, read_only=True) as connection:
        for table in TABLES:
            rows = change(table, connection.table(f"netwake__{table}"))
            rows.write_parquet(str(folder / f"netwake__{table}.parquet"))
    return folder


def report(source, folder):
    main(["report", str(source), "--output", str(folder / "report.html")])
    return folder / "report.html"


@pytest.fixture(scope="module")
def browse():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    def browse(path, width=1280):
        page = browser.new_page(viewport={"width": width, "height": 900})
        page.faults = []
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("console", lambda m: m.type == "error" and page.faults.append(m.text))
        page.on("request", lambda r: r.url != path.as_uri() and page.faults.append(r.url))
        page.goto(path.as_uri())
        return page

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browse
        browser.close()


def draw_all(page):
    page.locator(".experiment summary").first.click()
    page.wait_for_selector(".panel .chart")
    charts = page.locator(".chart:visible").all()
    for chart in charts:
        chart.scroll_into_view_if_needed()
        chart.locator("svg .role-mark > *").first.wait_for(state="attached")
    return len(charts)


@pytest.mark.parametrize("width", [1280, 390])
def test_the_demo_draws_every_chart_offline(demo, browse, tmp_path, width):
    page = browse(report(demo.database, tmp_path), width)
    assert draw_all(page) >= 14
    assert page.locator("nav a").all_inner_texts() == [
        *("Experiments", "Sessions", "Diversity", "Ties", "Retention", "Adoption")
    ]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.faults == []


def test_verdicts_follow_the_planted_truth(demo, browse, tmp_path):
    page = browse(report(demo.database, tmp_path))

    def verdict(name):
        return page.locator(f"#experiment-{name} > summary").inner_text()

    assert "downstream_sessions +" in verdict("composer")
    assert "which the average does not show" in verdict("power_tools")
    assert "Comparing members misleads" in verdict("share_prompt")


def test_names_stay_text(demo, browse, tmp_path):
    def rename(table, rows):
        names = {"experiment_id", "variant", "control_variant", "metric", "product", "feature"}
        suffix = duckdb.ConstantExpression(HOSTILE)
        return rows.select(
            *(
                duckdb.FunctionExpression("concat", duckdb.ColumnExpression(name), suffix).alias(
                    name
                )
                if name in names
                else name
                for name in rows.columns
            )
        )

    page = browse(report(export(demo, tmp_path / "export", rename), tmp_path))
    draw_all(page)
    assert page.locator(".experiment .name").first.inner_text().endswith(HOSTILE)
    assert HOSTILE in page.locator(".panel").inner_text()
    assert page.locator("main b").count() == page.locator(".tally b").count()
    assert page.faults == []


def test_bad_health_overrides_a_win(demo, tmp_path):
    def spoil(table, rows):
        is_health = table == "experiment_health"
        return rows.select("* replace ('split_mismatch' as status)") if is_health else rows

    text = report(export(demo, tmp_path / "export", spoil), tmp_path).read_text(encoding="utf-8")
    assert "Draw no conclusion yet" in text
    assert "Clear rise" not in text


def test_modules_without_data_are_left_out(demo, tmp_path):
    folder = export(demo, tmp_path / "export", lambda table, rows: rows.limit(0))
    text = report(folder, tmp_path).read_text(encoding="utf-8")
    assert "Nothing to show yet" in text
    assert '<a href="#' not in text.partition("<script")[0]


def test_rows_with_a_status_and_no_numbers_are_told_in_words(dbt, small_world, tmp_path):
    inputs = {path.stem: pq.read_table(path).slice(0, 1) for path in small_world.glob("*.parquet")}
    text = report(dbt.run(inputs).database, tmp_path).read_text(encoding="utf-8")
    assert "Draw no conclusion yet" in text
    assert not re.search(r"\bNone\b|\bnan\b", text.partition("<script")[0])


def test_no_table_about_single_members_is_read(demo):
    sql = "select table_name from duckdb_columns() where column_name in ('member_id', 'actor_id')"
    assert not {f"netwake__{table}" for table in TABLES} & set(demo.query(sql).table_name)


def test_a_file_that_is_no_report_is_kept(demo, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(SystemExit, match="not a netwake report"):
        report(demo.database, tmp_path)
    assert (tmp_path / "report.html").read_text() == "mine"


def test_two_runs_of_one_second_are_told_apart(demo, tmp_path):
    folder = export(demo, tmp_path / "export")
    for table in TABLES:
        path = folder / f"netwake__{table}.parquet"
        run = "a" if table == "weekly_active" else "b"
        stamp = {"comment": f"Built by run {run}, started at 2026-01-05 10:00:00 UTC."}
        pq.write_table(pq.read_table(path).replace_schema_metadata(stamp), path)
    page = report(folder, tmp_path).read_text()
    assert "come from 2 runs" in page and "older data: weekly active." in page
