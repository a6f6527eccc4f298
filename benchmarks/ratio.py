"""One piece of work, timed beside its peer. As a script, prints the `ratios()` of one module."""

import sys
from dataclasses import dataclass
from importlib import import_module


@dataclass
class Ratio:
    work: str
    peer: str
    seconds: float
    peer_seconds: float
    target: float  # the least wanted speed, as a multiple of the peer's

    def __str__(self):
        speed = self.peer_seconds / self.seconds
        return (
            f"| {self.work} | {self.peer} | {self.seconds:.2f} | {self.peer_seconds:.2f} "
            f"| {speed:.3g}× | {self.target:.3g}×{'' if speed >= self.target else ', missed'} |"
        )


if __name__ == "__main__":
    for ratio in import_module(sys.argv[1]).ratios():
        print(ratio, flush=True)
