-- One row per period, dated series and member of the site who is not simply zero in it. Members
-- of an experiment count from its start like everyone else. NULL marks one who joined too late.

{{ config(materialized='view') }}

with periods as (
    select distinct
        period,
        started_at,
        ended_at
    from {{ ref('int_netwake__site_arms') }}
),

terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
    where source <> 'outcomes' and not is_ratio and aggregation <> 'any'
),

activity as (
    select * from {{ ref('int_netwake__metric_activity') }}
),

members as (
    select * from {{ ref('int_netwake__members') }}
),

entries as (
    select
        periods.period,
        activity.series,
        activity.member_id,
        activity.value
    from activity
    inner join terms on activity.series = terms.series
    cross join periods
    where
        coalesce(activity.occurred_at >= periods.started_at, true)
        and coalesce(activity.occurred_at < periods.ended_at, true)
    union all
    select
        periods.period,
        terms.series,
        members.member_id,
        cast(null as double) as value
    from members
    inner join periods on members.joined_at >= periods.ended_at
    cross join terms
)

select
    period,
    series,
    member_id,
    sum(value) as value
from entries
group by period, series, member_id
