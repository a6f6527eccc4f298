-- One row per experiment, member and variant assigned before the end: a rollout after it moves the
-- control to the treatment, which spoils nothing. A member with two rows counts in neither variant.
-- The window is [window_start, window_end), and a NULL is no bound.

{{ config(materialized='view') }}

with assignments as (
    select * from {{ ref('stg_netwake__assignments') }}
),

experiments as (
    select * from {{ ref('int_netwake__experiments') }}
)

select
    assignments.experiment_id,
    assignments.member_id,
    assignments.variant,
    assignments.cluster_id,
    coalesce(assignments.assigned_at, experiments.default_window_start) as window_start,
    experiments.ended_at as window_end
from assignments
inner join experiments on assignments.experiment_id = experiments.experiment_id
where coalesce(assignments.assigned_at < experiments.ended_at, true)
