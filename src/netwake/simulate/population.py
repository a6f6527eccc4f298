"""Who the members are."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from netwake.simulate.columns import DAY, labels, timestamps

COUNTRIES = ("BR", "DE", "IN", "US")
INDUSTRIES = ("education", "finance", "health", "retail", "software")
COMMUNITY_SIZE = 80
INFLUENCERS = 4


@dataclass(frozen=True)
class Population:
    """One entry per member. Only the attributes in `table` are visible to netwake."""

    joined_at: np.ndarray
    country: np.ndarray
    industry: np.ndarray
    age: np.ndarray
    hides_age: np.ndarray
    completeness: np.ndarray
    is_seeker: np.ndarray
    is_poster: np.ndarray
    community: np.ndarray
    circles: np.ndarray  # close groups outside the community
    interest: np.ndarray  # a lasting taste for the product, standard normal
    is_influencer: np.ndarray

    def __len__(self) -> int:
        return len(self.community)

    @property
    def communities(self) -> int:
        return int(self.community.max()) + 1

    def table(self) -> pa.Table:
        return pa.table(
            {
                "member_id": np.arange(len(self)),
                "joined_at": timestamps(self.joined_at),
                "country": labels(COUNTRIES, self.country),
                "industry": labels(INDUSTRIES, self.industry),
                "age": pa.array(self.age, mask=self.hides_age),
                "profile_completeness": self.completeness,
                "is_job_seeker": self.is_seeker,
                "is_job_poster": self.is_poster,
            }
        )

    def truth(self) -> pa.Table:
        return pa.table(
            {
                "member_id": np.arange(len(self)),
                "community": self.community,
                "circles": self.circles,
                "interest": self.interest,
                "is_influencer": self.is_influencer,
            }
        )


def populate(members: int, rng: np.random.Generator) -> Population:
    communities = max(members // COMMUNITY_SIZE, 1)
    sizes = rng.uniform(0.6, 1.4, communities)
    community = rng.choice(communities, members, p=sizes / sizes.sum())

    def mostly_shared(choices: int, share: float) -> np.ndarray:
        usual = rng.integers(choices, size=communities)[community]
        return np.where(rng.random(members) < share, usual, rng.integers(choices, size=members))

    role = rng.random(members)
    return Population(
        joined_at=-rng.integers(DAY, 1_500 * DAY, members),
        country=mostly_shared(len(COUNTRIES), 0.8),
        industry=mostly_shared(len(INDUSTRIES), 0.5),
        age=rng.integers(18, 67, members),
        hides_age=rng.random(members) < 0.02,
        completeness=rng.beta(2, 2, members).round(2),
        is_seeker=role < 0.25,
        is_poster=role > 0.85,
        community=community,
        circles=rng.choice(5, members, p=[0.4, 0.27, 0.17, 0.1, 0.06]),
        interest=rng.standard_normal(members),
        is_influencer=rng.permutation(members) < INFLUENCERS,
    )
