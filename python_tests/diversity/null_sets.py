"""Recommendation logs in which diversity has no effect. Each source is one such study."""

import numpy as np
import pandas as pd

SIZE = 4
# Sets, members, share of sets that are cliques, mean invitation rate, and how alike one member's
# sets are, both in density and in their rate.
KINDS = {
    "plain": (300, 300, 0.3, 0.2, 0.0),
    "repeat_members": (300, 40, 0.3, 0.2, 0.5),
    "rare": (300, 300, 0.04, 0.02, 0.0),
}


def null_studies(studies, seed):
    """Candidates 0 to 3 are a clique, and 4 to 7 are strangers."""
    rng = np.random.default_rng(seed)
    logs = []
    for kind, (sets, members, dense_share, rate, likeness) in KINDS.items():

        def draw(mean, likeness=likeness, members=members):
            weight = 1 / max(likeness, 1e-6) - 1
            return rng.beta(mean * weight, (1 - mean) * weight, members)

        for study in range(studies):
            member = rng.integers(members, size=sets)
            is_dense = rng.random(sets) < draw(dense_share)[member]
            chance = draw(rate)[member].repeat(SIZE)
            log = {
                "source": f"{kind}-{study}",
                "member_id": 100 + member.repeat(SIZE),
                "candidate_id": np.tile(np.arange(SIZE), sets) + SIZE * ~is_dense.repeat(SIZE),
                "is_invited": rng.random(sets * SIZE) < chance,
            }
            logs.append(pd.DataFrame(log))
    recommendations = pd.concat(logs, ignore_index=True)
    first, second = np.triu_indices(SIZE, 1)
    return {
        "recommendations": recommendations.assign(set_id=recommendations.index // SIZE),
        "connections": pd.DataFrame({"member_id": first, "other_member_id": second}),
    }


def error_rates(trends, rates):
    """By kind: the share of trends found at 5%, and of intervals that hold the true rate."""
    trends = trends.query("outcome == 'invitation' and measure == 'components'")
    trends = trends[trends["size"].isna() & (trends.population == "all")]
    rates = rates.query("measure == 'components' and population == 'all'")

    def kind(table):
        return table.source.str.split("-").str[0]

    truth = kind(rates).map({name: values[3] for name, values in KINDS.items()})
    is_covered = truth.between(rates.invitation_rate_ci_lower, rates.invitation_rate_ci_upper)
    return pd.DataFrame(
        {
            "tested": trends.p_value.notna().groupby(kind(trends)).mean(),
            "false_positives": (trends.p_value < 0.05).groupby(kind(trends)).mean(),
            "coverage": is_covered.groupby(kind(rates)).mean(),
        }
    ).loc[list(KINDS)]
