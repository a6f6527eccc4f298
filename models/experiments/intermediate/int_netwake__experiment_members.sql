-- One row per experiment and member who counts in it. The window is [window_start, window_end),
-- and a NULL is no bound.

{{ config(materialized='view') }}

with assignments as (
    select * from {{ ref('stg_netwake__assignments') }}
),

experiments as (
    select * from {{ ref('int_netwake__experiments') }}
),

exclusions as (
    select * from {{ ref('int_netwake__experiment_exclusions') }}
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
anti join exclusions
    on
        assignments.experiment_id = exclusions.experiment_id
        and assignments.member_id = exclusions.member_id
        and assignments.variant = exclusions.variant
