-- One row per member, experiment (NULL for all of them) and ready metric.

with outcomes as (
    {{ netwake_tidy_long('outcomes') }}
)

select
    member_id,
    experiment_id,
    name,
    number_value
from outcomes
