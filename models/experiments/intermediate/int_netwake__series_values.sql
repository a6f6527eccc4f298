-- One row per experiment, series that is not shared, member and day with something to add. Earlier
-- values, outcomes and `any` have one row a member. A NULL value marks a member as not measured.

{#- No import CTE: DuckDB would copy every member into one that is read twice. #}
{%- set members = ref('int_netwake__experiment_members') %}

with terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
),

activity as (
    select * from {{ ref('int_netwake__metric_activity') }}
),

own_outcomes as (
    select * from {{ ref('int_netwake__own_outcomes') }}
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
),

placed as (
    select
        members.experiment_id,
        members.member_id,
        activity.series + case when activity.occurred_at < members.window_start then 1 else 0 end
            as series,
        activity.value,
        terms.aggregation = 'any' as is_any,
        cast(activity.occurred_at as date) as date
    from activity
    inner join terms on activity.series = terms.series
    inner join {{ members }} as members on activity.member_id = members.member_id
    where
        coalesce(activity.occurred_at < members.window_end, true)
        and coalesce(activity.occurred_at >= members.window_start - interval 14 day, true)
        and coalesce(
            terms.pre_outcome is null or activity.occurred_at >= members.window_start, true
        )
        and (terms.wait_days = 0 or activity.occurred_at < members.window_start + interval 7 day)
)

select
    experiment_id,
    series,
    member_id,
    min(date) as date,
    case when bool_or(is_any) then 1e0 else sum(value) end as value
from placed
group by experiment_id, series, member_id, case when not is_any and series % 2 = 0 then date end
union all
select
    experiment_id,
    series,
    member_id,
    cast(null as date) as date,
    value
from own_outcomes
union all
-- A first week that has not finished, or that the sessions do not cover.
select
    members.experiment_id,
    terms.series,
    members.member_id,
    cast(null as date) as date,
    cast(null as double) as value
from {{ members }} as members
inner join terms on terms.wait_days > 0
cross join run_window
where
    members.window_start is null
    or members.window_start < run_window.sessions_from
    or members.window_start + interval 7 day
    > least(members.window_end, run_window.as_of, run_window.sessions_until)
union all
-- Assigned after the logs end: nothing of theirs has been seen, which is not a zero.
select
    members.experiment_id,
    terms.series,
    members.member_id,
    cast(null as date) as date,
    cast(null as double) as value
from {{ members }} as members
inner join run_window on members.window_start > run_window.as_of
inner join terms on terms.source <> 'outcomes' and terms.wait_days = 0
