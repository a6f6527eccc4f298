"""A question-and-answer forum, where Simmelian ties bring later responses."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
lazy from scipy.sparse import csr_array

from netwake.simulate.columns import HOUR, WEEK, labels, repeat_index, timestamps
from netwake.simulate.scenario import Scenario

FORUM_SHARE, FEWEST = 0.075, 100
RESPONSES_PER_MEMBER = 8  # in each half, between strangers
COLLEAGUE_RESPONSES = 1  # per member and half, to anyone of the same industry
# Later responses in a context, for each Simmelian tie that formed in it.
EFFECTS = {"social": 1.0, "technical": 0.4}


class Responses(NamedTuple):
    author: np.ndarray
    asker: np.ndarray
    context: np.ndarray


def _joined(*parts: Responses) -> Responses:
    return Responses(*map(np.concatenate, zip(*parts, strict=True)))


def _groups(keenness: np.ndarray, count: int, each: int, rng: np.random.Generator) -> Responses:
    """Groups whose members all answer one another once, in one context."""
    members = rng.choice(len(keenness), (count, each), replace=False, p=keenness / keenness.sum())
    one, other = np.nonzero(~np.eye(each, dtype=bool))
    context = np.repeat(np.arange(count) % len(EFFECTS), len(one))
    return Responses(members[:, one].ravel(), members[:, other].ravel(), context)


def _strangers(rates: np.ndarray, count: int, rng: np.random.Generator) -> Responses:
    """Pairs drawn by the author's rate of answering and the asker's rate of asking alone."""
    author, asker = (rng.choice(len(rate), 2 * count, p=rate / rate.sum()) for rate in rates)
    kept = np.flatnonzero(author != asker)[:count]
    return Responses(author[kept], asker[kept], rng.integers(len(EFFECTS), size=len(kept)))


def _colleagues(industry: np.ndarray, count: int, rng: np.random.Generator) -> Responses:
    """Every ordered pair within an industry is equally likely."""
    order, sizes = np.argsort(industry, kind="stable"), np.bincount(industry)
    pairs = sizes * (sizes - 1)
    group = rng.choice(len(sizes), count, p=pairs / pairs.sum())
    start, size = (np.cumsum(sizes) - sizes)[group], sizes[group]
    one = rng.integers(size)
    other = (one + rng.integers(1, size)) % size
    context = rng.integers(len(EFFECTS), size=count)
    return Responses(order[start + one], order[start + other], context)


def _simmelian(responses: Responses, is_counted: np.ndarray, size: int) -> np.ndarray:
    """The Simmelian ties, as author · size + asker."""
    ends = responses.author[is_counted], responses.asker[is_counted]
    answered = csr_array((np.ones(len(ends[0])), ends), shape=(size, size))
    mutual = answered * answered.T
    author, asker = (mutual * (mutual @ mutual)).nonzero()
    return np.sort(author.astype(np.int64) * size + asker)


def _posts(responses: Responses, ids: np.ndarray, times: np.ndarray) -> pa.Table:
    """An asker opens one thread for each week and context, an hour before its first response."""
    author, asker, context = responses
    keys = (times // WEEK * len(EFFECTS) + context) * len(ids) + asker
    _, opener, thread = np.unique(keys, return_index=True, return_inverse=True)
    kinds = repeat_index(np.array([len(opener), len(author)]))
    return pa.table(
        {
            "post_id": np.arange(len(kinds)),
            "thread_id": np.concatenate([np.arange(len(opener)), thread]),
            "author_id": ids[np.concatenate([asker[opener], author])],
            "post_type": labels(("query", "response"), kinds),
            "posted_at": timestamps(np.concatenate([times[opener] - HOUR, times])),
            "context": labels(list(EFFECTS), np.concatenate([context[opener], context])),
        }
    )


def discuss(
    members: pa.Table, end: int, scenario: Scenario, rng: np.random.Generator
) -> tuple[pa.Table, pa.Table]:
    """Return the posts, and the true coefficients of `simmelian` and `same_industry`."""
    size = max(int(len(members) * FORUM_SHARE), FEWEST)
    ids = np.sort(rng.choice(len(members), size, replace=False))
    industry = np.unique(members["industry"].to_numpy()[ids], return_inverse=True)[1]
    # Some members both answer and ask far more than others, which fakes an effect of every tie.
    keenness = rng.gamma(0.5, size=size) + 0.05
    rates = keenness * rng.gamma(4, size=(2, size))
    colleagues = round(size * COLLEAGUE_RESPONSES * scenario.ties)
    earlier = _joined(
        _strangers(rates, size * RESPONSES_PER_MEMBER, rng),
        _colleagues(industry, colleagues, rng),
        _groups(keenness, size // 16, 4, rng),
        _groups(keenness, size // 8, 2, rng),
    )

    ties = {
        name: _simmelian(earlier, earlier.context == code, size)
        for code, name in enumerate(EFFECTS)
    }
    planted = []
    for code, (name, effect) in enumerate(EFFECTS.items()):
        pairs = np.repeat(ties[name], rng.poisson(effect * scenario.ties, len(ties[name])))
        planted.append(Responses(pairs // size, pairs % size, np.full(len(pairs), code)))
    later = _joined(*planted, _colleagues(industry, colleagues, rng))
    # Everyone keeps their pace, so that activity_adjusted is the true model.
    rates = np.array([np.bincount(end, minlength=size) for end in (earlier.author, earlier.asker)])
    # The halves hold equally many responses, so that the median time parts them.
    half = len(earlier.author)
    later = _joined(later, _strangers(rates, max(half - len(later.author), 0), rng))

    order = np.concatenate(
        [rng.permutation(half), half + rng.permutation(len(later.author))[:half]]
    )
    responses = Responses(*(column[order] for column in _joined(earlier, later)))
    times = np.sort(rng.integers(HOUR, end - 1, len(order))) + (np.arange(len(order)) >= half)

    ties["all"] = _simmelian(earlier, np.ones(half, bool), size)
    sizes = np.bincount(industry)
    per_pair = colleagues / float(sizes @ (sizes - 1)) / len(EFFECTS)
    return _posts(responses, ids, times), _truth(ties, per_pair, scenario)


def _truth(ties: dict[str, np.ndarray], same_industry: float, scenario: Scenario) -> pa.Table:
    rows = []
    for formed, pairs in ties.items():
        simmelian = {
            name: effect * scenario.ties * float(np.isin(pairs, ties[name]).mean())
            for name, effect in EFFECTS.items()
        }
        effects = {
            "simmelian": simmelian,
            "same_industry": dict.fromkeys(EFFECTS, same_industry),
        }
        rows += [
            {"tie_context": formed, "outcome_context": later, "term": term, "effect": effect}
            for term, by_context in effects.items()
            for later, effect in (by_context | {"all": sum(by_context.values())}).items()
        ]
    return pa.Table.from_pylist(rows)
