-- One row per member who had joined when the last complete week began. None without such a week.

{%- set days = var('netwake_engaged_days') %}
{%- if days | string not in range(1, 8) | map('string') %}
    {{ exceptions.raise_compiler_error(
        "netwake_engaged_days is '" ~ days ~ "'. Set it to a whole number from 1 to 7.") }}
{%- endif %}

with run_window as (
    select * from {{ ref('int_netwake__run_window') }}
),

sessions as (
    select * from {{ ref('stg_netwake__sessions') }}
),

members as (
    select * from {{ ref('int_netwake__members') }}
),

nodes as (
    select * from {{ ref('int_netwake__nodes') }}
),

-- Not from the CTE above: DuckDB would copy one that is read twice.
session_days as (
    select distinct cast(started_at as date) as session_date
    from {{ ref('stg_netwake__sessions') }}
),

weekdays as (
    select
        dayofweek(session_date) as weekday,
        count(*) as day_count
    from session_days
    group by all
),

-- A product may rest at weekends, so only a weekday that usually has sessions can be missing.
usual_weekdays as (
    select weekday
    from weekdays
    where 2 * day_count >= (select max(every_day.day_count) from weekdays as every_day)
),

weeks as (
    select
        cast(date_trunc('week', session_days.session_date) as timestamp) as week_start,
        count(*) as usual_days
    from session_days
    inner join usual_weekdays on dayofweek(session_days.session_date) = usual_weekdays.weekday
    group by all
),

complete_week as (
    select weeks.week_start
    from weeks
    cross join run_window
    where
        weeks.usual_days = (select count(*) from usual_weekdays)
        and weeks.week_start >= greatest(run_window.sessions_from, run_window.start_at)
        and weeks.week_start + interval 7 day <= least(run_window.as_of, run_window.sessions_until)
    order by weeks.week_start desc
    limit 1
),

visits as (
    select
        sessions.member_id,
        count(distinct cast(sessions.started_at as date)) as active_days
    from sessions
    cross join complete_week
    where
        sessions.started_at >= complete_week.week_start
        and sessions.started_at < complete_week.week_start + interval 7 day
    group by sessions.member_id
)

select
    nodes.member_id,
    nodes.part,
    nodes.node,
    complete_week.week_start,
    coalesce(visits.active_days, 0) >= {{ days }} as is_engaged
from nodes
inner join members on nodes.member_id = members.member_id
left join visits on nodes.member_id = visits.member_id
cross join complete_week
where coalesce(members.joined_at < complete_week.week_start, true)
