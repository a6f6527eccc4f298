-- One row per experiment and variant, with the period over which the whole site is measured.
-- Experiments with the same period share its number, and so its values.

{{ config(materialized='view') }}

with arms as (
    select * from {{ ref('int_netwake__experiment_arms') }}
),

experiments as (
    select * from {{ ref('int_netwake__experiments') }}
),

site as (
    select count(*) as site_members from {{ ref('int_netwake__members') }}
)

select
    arms.experiment_id,
    arms.variant,
    arms.is_control,
    experiments.started_at,
    experiments.ended_at,
    dense_rank() over (order by experiments.started_at, experiments.ended_at) as period,
    site.site_members
from arms
inner join experiments on arms.experiment_id = experiments.experiment_id
cross join site
