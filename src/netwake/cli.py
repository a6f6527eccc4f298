"""The `netwake` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from netwake import __version__
lazy from netwake import report, scaffold, simulate


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        print(options.command(options))
    except (OSError, ValueError) as error:
        sys.exit(f"netwake: {error}")
    except MemoryError:
        sys.exit("netwake: out of memory.")
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="netwake",
        description="Helpers around the netwake dbt package. `dbt build` runs the analyses.",
    )
    parser.add_argument("--version", action="version", version=f"netwake {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"This command will {summary}.")

    init = add("init", "start a dbt project that uses netwake")
    init.add_argument("directory", type=Path, metavar="DIR", help="files in it are kept")
    init.add_argument(
        "--upgrade",
        action="store_true",
        help="replace DIR/vendor/netwake with this version, keeping the old copy beside it",
    )
    init.set_defaults(command=_init)

    simulate = add("simulate", "write the inputs of a simulated product, with its true effects")
    simulate.add_argument("directory", type=Path, metavar="DIR", help="a new or empty folder")
    simulate.add_argument("--members", type=int, default=20_000, help="default: %(default)s")
    simulate.add_argument("--days", type=int, default=14, help="default: %(default)s")
    simulate.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    simulate.set_defaults(command=_simulate)

    report = add("report", "write the results as one HTML page that opens offline")
    report.add_argument(
        "source",
        type=Path,
        nargs="?",
        default=os.environ.get("NETWAKE_DB", "netwake.duckdb"),
        help="a DuckDB database or an export folder; default: %(default)s",
    )
    report.add_argument("--output", type=Path, required=True, metavar="FILE", help="the HTML file")
    report.add_argument("--schema", help="the schema, where a database has outputs in several")
    report.set_defaults(command=_report)
    return parser


def _init(options: argparse.Namespace) -> str:
    return "\n".join(scaffold.init(options.directory, upgrade=options.upgrade))


def _simulate(options: argparse.Namespace) -> str:
    simulate.write(options.directory, options.members, options.seed, options.days)
    return f"Wrote the inputs to {options.directory}. Pass that folder to dbt as netwake_data_dir."


def _report(options: argparse.Namespace) -> str:
    report.write(options.source, options.output, options.schema)
    return f"Wrote {options.output}"
