"""What a module's benchmark reports: one piece of work, timed beside its peer."""

from dataclasses import dataclass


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
