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

last_week as (
    select
        sessions_from,
        cast(date_trunc('week', least(as_of, sessions_until)) as timestamp) as week_end,
        week_end - interval 7 day as week_start
    from run_window
),

visits as (
    select
        sessions.member_id,
        count(distinct cast(sessions.started_at as date)) as active_days
    from sessions
    cross join last_week
    where sessions.started_at >= last_week.week_start and sessions.started_at < last_week.week_end
    group by sessions.member_id
),

complete_week as (
    select week_start
    from last_week
    where
        week_start >= sessions_from
        and {{ netwake_is_reported('week_start') }}
        and (select count(*) from visits) > 0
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
