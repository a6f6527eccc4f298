"""Times the simulator, files included: the demo, and a million members over 14 days."""

import argparse
import resource
import sys
import tempfile
import time
from pathlib import Path

import pyarrow.parquet as pq

from netwake.simulate import DEMO, write

LARGE_INPUTS = ("connections", "notifications", "sessions", "events", "assignments")


def measure(members: int, seed: int, days: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        start, cpu_start = time.perf_counter(), time.process_time()
        write(folder, members, seed, days)
        seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak_gb = peak / (1e9 if sys.platform == "darwin" else 1e6)
        print(
            f"{members:,} members, {days} days: {seconds:.1f} s ({cpu_seconds:.1f} CPU s),"
            f" peak {peak_gb:.1f} GB"
        )
        for table in LARGE_INPUTS:
            print(f"  {table}: {pq.read_metadata(folder / f'{table}.parquet').num_rows:,}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=1_000_000)
    parser.add_argument("--days", type=int, default=14)
    arguments = parser.parse_args()
    measure(*DEMO)
    measure(arguments.members, 1, arguments.days)
