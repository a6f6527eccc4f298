-- One row per experiment, arm, metric and point of its Lorenz curve.

select
    experiment_id,
    variant,
    metric,
    population_share,
    value as value_share
from {{ ref('int_netwake__experiment_fit') }}
where part = 'lorenz'
