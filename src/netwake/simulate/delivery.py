"""Which notifications the experiments let through, and the visits that this wins or loses."""

from dataclasses import dataclass

import numpy as np

from netwake.simulate.columns import NONE
from netwake.simulate.experiments import Experiment
from netwake.simulate.notifications import DIGEST, INVITATION, MESSAGE, Notifications, Visits


@dataclass(frozen=True)
class _Gate:
    """The notifications that depend on one member's arm in one experiment."""

    experiment: Experiment
    member: np.ndarray
    applies: np.ndarray
    adds: bool = False  # the treatment sends them; otherwise it withholds them

    @property
    def blocks(self) -> np.ndarray:
        return self.applies & ((self.experiment.arm[self.member] == 1) != self.adds)


def deliver(
    drawn: Notifications, visits: Visits, experiments: dict[str, Experiment], end: int
) -> tuple[np.ndarray, list[dict[str, object]]]:
    """Return which notifications are sent, and the true effects on sessions."""
    composer, actors, recipients = (
        experiments[name] for name in ("composer", "message_actors", "message_recipients")
    )
    members = len(composer.arm)
    actor, recipient = drawn.actor, drawn.recipient
    is_during = composer.covers(recipient, drawn.sent_at)  # these experiments share one window

    def of(product: int) -> np.ndarray:
        return is_during & (drawn.product == product)

    gates = [
        _Gate(composer, actor, is_during & drawn.needs_composer, adds=True),
        _Gate(experiments["invitation_holdout"], recipient, of(INVITATION)),
        _Gate(experiments["digest_holdout"], recipient, of(DIGEST)),
        _Gate(recipients, recipient, of(MESSAGE) & (actors.arm[actor] == 1)),
        _Gate(actors, actor, of(MESSAGE) & (recipients.arm[recipient] == 1)),
    ]
    exists = (drawn.sent_at < end) & (is_during | ~drawn.needs_composer)
    blocks = [gate.blocks for gate in gates]
    blocked_by = np.sum(blocks, axis=0, dtype=np.int8)
    is_sent = exists & (blocked_by == 0)

    # A visit is the actor's if its notification is in the window, and the recipient's if it is.
    comes = exists & drawn.causes_visit
    counted = {
        "downstream_sessions": comes & is_during & (actor != NONE),
        "sessions": comes & composer.covers(recipient, drawn.visit_at),
    }
    unprompted = {
        "downstream_sessions": 0,
        "sessions": composer.covers(visits.member, visits.time).sum(),
    }
    # The two halves of the dual design block the same rows, which must count as one block.
    is_withheld_message = blocks[-1]
    rows = []
    for gate, blocked in zip(gates, blocks, strict=True):
        is_dual = gate.experiment.name in (actors.name, recipients.name)
        passes_others = blocked_by == blocked + (is_dual & is_withheld_message).astype(np.int8)
        sign = 1 if gate.adds else -1
        for metric, is_counted in counted.items():
            possible = is_counted & passes_others
            at_stake = (possible & gate.applies).sum()
            baseline = (unprompted[metric] + possible.sum() - gate.adds * at_stake) / members
            total = sign * at_stake / members
            is_own = (gate.member is actor) == (metric == "downstream_sessions")
            effects = {"direct": total * is_own, "spillover": total * (not is_own), "total": total}
            rows += [
                gate.experiment.effect(metric, effect_type, effect, baseline)
                for effect_type, effect in effects.items()
            ]
    return is_sent, rows
