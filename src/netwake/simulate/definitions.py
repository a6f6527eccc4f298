"""The inputs that define metrics, validations and features for the simulated product."""

import pyarrow as pa

_METRIC = pa.schema(
    {
        "metric": pa.string(),
        "event_name": pa.string(),
        "aggregation": pa.string(),
        "denominator_event_name": pa.string(),
        "is_downstream": pa.bool_(),
        "product": pa.string(),
    }
)
_METRICS = [
    ("revenue", "purchase", "sum", None, False, None),
    ("purchased", "purchase", "any", None, False, None),
    ("message_revenue", "purchase", "sum", None, True, "message"),
    ("apply_rate", "job_apply", "count", "job_view", False, None),
    *(
        (f"{event}s", event, "count", None, False, None)
        for event in ("like", "comment", "share", "follow", "job_view")
    ),
]


def definition_tables() -> dict[str, pa.Table]:
    return {
        "metrics": pa.table(list(zip(*_METRICS, strict=True)), schema=_METRIC),
        "validations": pa.table(
            {
                "validation": ["invitation_filter", "digest_filter", "message_dual"],
                "design": ["product_filter", "product_filter", "dual"],
                "product": ["invitation", "digest", "message"],
                "recipient_experiment_id": [
                    "invitation_holdout",
                    "digest_holdout",
                    "message_recipients",
                ],
                "actor_experiment_id": [None, None, "message_actors"],
            }
        ),
        "features": pa.table(
            {
                "feature": ["has_app", "is_premium"],
                "family": ["asset", "asset"],
                "is_actionable": [True, True],
                "min_change": [1.0, 1.0],
            }
        ),
    }
