-- One row per experiment, member and series that the experiment has its own outcomes for, where
-- the value is not zero. A shared row stands in for a missing one; NULL is not measured.

{{ config(materialized='view') }}

with members as (
    select * from {{ ref('int_netwake__experiment_members') }}
),

outcomes as (
    select * from {{ ref('stg_netwake__outcomes') }}
),

series as (
    select * from {{ ref('int_netwake__experiment_series') }}
    where outcome is not null and not is_shared
),

looked_up as (
    select
        members.experiment_id,
        series.series,
        members.member_id,
        series.aggregation,
        coalesce(own.number_value, shared.number_value) as number_value
    from members
    inner join series on members.experiment_id = series.experiment_id
    left join outcomes as own
        on
            members.experiment_id = own.experiment_id
            and members.member_id = own.member_id
            and series.outcome = own.name
    left join outcomes as shared
        on
            shared.experiment_id is null
            and members.member_id = shared.member_id
            and series.outcome = shared.name
)

select
    experiment_id,
    series,
    member_id,
    {{ netwake_outcome_value('number_value', 'aggregation') }} as value
from looked_up
where number_value is distinct from 0
