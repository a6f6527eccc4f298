-- One row per dated metric that has an index and week in which anything happened.

{{ config(materialized='view') }}

with terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
    where source <> 'outcomes' and not is_ratio and aggregation <> 'any'
),

logs as (
    select * from {{ ref('int_netwake__metric_logs') }}
),

weeks as (
    select distinct week from {{ ref('int_netwake__weekly_values') }}
),

cohorts as (
    select
        cast(date_trunc('week', joined_at) as date) as joined_week,
        count(*) as members
    from {{ ref('int_netwake__members') }}
    group by all
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
),

sizes as (
    select
        weeks.week,
        sum(case when cohorts.joined_week > weeks.week then 0 else cohorts.members end) as members
    from weeks
    cross join cohorts
    group by weeks.week
)

select
    terms.stream,
    terms.metric,
    sizes.week,
    cast(sizes.members as bigint) as members,
    cast(sizes.week as timestamp)
    >= greatest(
        run_window.start_at, date_trunc('day', run_window.first_activity_at), logs.logs_from
    )
    and {{ netwake_is_settled(
        'cast(sizes.week as timestamp) + interval 7 day',
        "terms.source = 'downstream'", 'logs.logs_until'
    ) }}
    and (
        terms.source = 'events'
        or cast(sizes.week as timestamp)
        between run_window.sessions_from and run_window.sessions_until - interval 7 day
    ) as is_complete
from terms
left join logs on terms.metric = logs.metric
cross join sizes
cross join run_window
