"""How well probabilities predict the test members' labels."""

from typing import Any

import numpy as np
from sklearn.metrics import log_loss, roc_auc_score

TOP_SHARE = 0.05


def precision_at(k: int, probability: np.ndarray, is_adopter: np.ndarray) -> float | None:
    """The share of adopters among the k likeliest. Members tied at the cut share its places."""
    if k > len(probability):
        return None
    cut = np.partition(probability, -k)[-k]
    above = is_adopter[probability > cut]
    return float(above.sum() + (k - len(above)) * is_adopter[probability == cut].mean()) / k


def evaluate(probability: np.ndarray, is_adopter: np.ndarray, top_k: int | None) -> dict[str, Any]:
    """Takes one test member or more. A measure that is not defined is None."""
    is_predicted = probability >= 0.5
    top_k = min(top_k or int(np.ceil(TOP_SHARE * len(probability))), len(probability))
    has_both = is_adopter.any() and not is_adopter.all()
    return {
        "accuracy": np.mean(is_predicted == is_adopter),
        "predicted_adopters": is_predicted.sum(),
        "precision": is_adopter[is_predicted].mean() if is_predicted.any() else None,
        "top_k": top_k,
        "precision_at_top_k": precision_at(top_k, probability, is_adopter),
        "precision_at_top_1000": precision_at(1000, probability, is_adopter),
        "precision_at_top_2000": precision_at(2000, probability, is_adopter),
        "auc": roc_auc_score(is_adopter, probability) if has_both else None,
        "log_loss": log_loss(is_adopter, probability, labels=[False, True]),
    }
