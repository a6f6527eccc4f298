-- One row per experiment: when it began, by its own start or its first assignment, whichever is
-- earlier. NULL where neither is known.

with experiments as (
    select * from {{ ref('stg_netwake__experiments') }}
),

assignments as (
    select * from {{ ref('stg_netwake__assignments') }}
),

times as (
    select
        experiment_id,
        started_at
    from experiments
    union all
    select
        experiment_id,
        min(assigned_at) as started_at
    from assignments
    group by experiment_id
)

select
    experiment_id,
    min(started_at) as started_at
from times
group by experiment_id
