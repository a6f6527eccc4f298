"""How good predicted chances are."""

from typing import Any

import numpy as np
lazy from sklearn.metrics import roc_auc_score

BINS = 10


def losses(labels: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Each row's log loss, in nats."""
    chances = chances.astype(float)
    return -np.log(np.maximum(np.where(labels > 0, chances, 1 - chances), 1e-15))


def calibration(labels: np.ndarray, chances: np.ndarray) -> list[dict[str, Any]]:
    bins = np.minimum((chances * BINS).astype(int), BINS - 1)
    return [
        {
            "p_active_from": position / BINS,
            "examples": int((bins == position).sum()),
            "mean_p_active": chances[bins == position].mean(),
            "active_share": labels[bins == position].mean(),
        }
        for position in np.unique(bins)
    ]


def scores(labels: np.ndarray, chances: np.ndarray) -> dict[str, Any]:
    if not len(labels):
        return {"examples": 0, "status": "too_few_examples"}
    has_both = labels.min() < labels.max()
    gaps = [
        row["examples"] * abs(row["mean_p_active"] - row["active_share"])
        for row in calibration(labels, chances)
    ]
    return {
        "examples": len(labels),
        "active_share": labels.mean(),
        # Rounded, so that equal rows tie whatever their sums' last bits.
        "auc": roc_auc_score(labels, chances.round(10)) if has_both else None,
        "log_loss": losses(labels, chances).mean(),
        "calibration_error": sum(gaps) / len(labels),
        "status": "ok" if has_both else "one_class",
    }


def clustered_se(influence: np.ndarray, member: np.ndarray) -> float | None:
    """The standard error of a sum of centred terms, where a member's terms may be alike."""
    members = np.count_nonzero(np.bincount(member))
    totals = np.bincount(member, influence)
    return float(np.sqrt(totals @ totals * members / (members - 1))) if members > 1 else None
