"""Regressions on simulated forums, beside the truth."""

import numpy as np
import pyarrow as pa
from ties.reference import long_attributes, responses_of, ties_of

from netwake.simulate.columns import WEEK
from netwake.simulate.forum import discuss
from netwake.simulate.population import populate
from netwake.ties.regressions import Settings, tie_regressions


def fit_forum(members, seed, scenario, **settings):
    rng = np.random.default_rng(seed)
    people = populate(members, rng).table()
    posts, truth = discuss(people, 12 * WEEK, scenario, rng)
    ties = pa.table(ties_of(responses_of(posts.to_pandas())))
    attributes = long_attributes(people.select(["member_id", "industry", "age"]).to_pandas())
    fitted = tie_regressions(ties, attributes, Settings(seed=seed, **settings)).to_pandas()
    return fitted.merge(truth.to_pandas(), how="left")
