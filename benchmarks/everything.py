"""Every benchmark in turn, each in a process of its own. Name parts to run only those.

uv run --group bench --extra spark python benchmarks/everything.py [PART ...]
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

MODULES = (
    "attribution",
    "experiments",
    "diversity",
    "ties",
    "retention",
    "adoption",
    "interference",
)
PARTS = {
    "first_runs": ["first_runs.py", "history.py"],
    "duckdb": ["pipeline.py --members 10000 100000 1000000"],
    "spark": ["pipeline.py --members 10000 100000 --target spark"],
    "untuned": ["pipeline.py --data neighbourhoods --members 100000"],
    "peers": [f"ratio.py {module}" for module in MODULES],
}
if os.environ.get("NETWAKE_REFERENCE_DATA"):
    PARTS["untuned"].append("pipeline.py --data travel_forum")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parts = parser.parse_args().parts
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    failed = []
    for part in parts:
        print(f"# {part}", flush=True)
        for command in PARTS[part]:
            script, *words = command.split()
            line = [sys.executable, Path(__file__).with_name(script), *words]
            if subprocess.run(line, check=False).returncode:
                failed.append(command)
    if failed:
        sys.exit(f"Failed: {'; '.join(failed)}")


if __name__ == "__main__":
    main()
