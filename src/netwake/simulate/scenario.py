"""Which effects are planted, and how strongly."""

from dataclasses import dataclass, fields, replace
from typing import Any

MAX_SCALE = 2.0


@dataclass(frozen=True)
class Scenario:
    """Each number scales a planted effect: 0 turns it off, 1 is the demo's, 2 is the most."""

    downstream: float = 1.0  # `composer` makes members send more
    influencers: float = 1.0  # the size of their audience
    direct: float = 1.0  # `job_search`, and the direct effects of the network experiments
    spillover: float = 1.0  # treated connections change a member's behaviour
    inequality: float = 1.0  # `power_tools` moves likes from light users to heavy ones
    low_capital: float = 1.0  # `icebreakers` helps members with few connections
    diversity: float = 1.0  # members of more circles visit more often
    ties: float = 1.0  # Simmelian ties and a shared industry bring forum responses
    dense_sets: float = 1.0  # recommendations who know each other draw more invitations
    lever: float = 1.0  # the app brings members back
    decoy: float = 1.0  # premium goes with activity
    connection: float = 1.0  # a new, active connection brings a member back
    self_selection: float = 1.0  # attributes drive connecting as well as activity
    recent_selection: float = 0.0  # last week's activity drives connecting too
    adoption: float = 1.0  # close ties share a taste for a product

    enrolled_share: float = 1.0  # of members, in `share_button` and `share_prompt`
    composer_by_cluster: bool = False  # randomize `composer` by community

    def __post_init__(self) -> None:
        for name in _SCALES:
            if not 0 <= getattr(self, name) <= MAX_SCALE:
                raise ValueError(
                    f"{name} must be between 0 and {MAX_SCALE:g}, not {getattr(self, name)}."
                )
        if not 0 < self.enrolled_share <= 1:
            raise ValueError(
                f"enrolled_share must be above 0 and at most 1, not {self.enrolled_share}."
            )

    @classmethod
    def null(cls, **planted: Any) -> Scenario:
        """Return the scenario with every effect off, except those named."""
        off: dict[str, Any] = dict.fromkeys(_SCALES, 0.0)
        return replace(cls(**off), **planted)


_SCALES = [
    field.name
    for field in fields(Scenario)
    if field.name not in ("enrolled_share", "composer_by_cluster")
]

PLANTED = Scenario()
