-- One row per log (sessions, notifications or events) and week that it reaches. Seven days without
-- a row are taken as a gap in the log, and a week that a gap cuts into is not complete.

with days as (
    select
        'session' as source,
        first_date as log_date
    from {{ ref('int_netwake__member_weeks') }}
    union
    select
        'session' as source,
        last_date as log_date
    from {{ ref('int_netwake__member_weeks') }}
    union
    select
        source,
        log_date
    from {{ ref('int_netwake__log_days') }}
),

steps as (
    select
        *,
        cast(log_date - lag(log_date) over (partition by source order by log_date) as int) as step
    from days
),

-- Notifications and events may keep a rhythm, such as weekdays only or a digest every other week.
rhythms as (
    select
        source,
        coalesce(cast(percentile_disc(0.9) within group (order by step) as int), 1) as step
    from steps
    where source != 'session'
    group by source
),

numbered as (
    select
        steps.source,
        steps.log_date,
        coalesce(rhythms.step - 1, 0) as quiet_days,
        count(case when steps.step > greatest(7, 2 * rhythms.step) then 1 end)
            over (partition by steps.source order by steps.log_date) as gaps_before
    from steps
    left join rhythms on steps.source = rhythms.source
),

spans as (
    select
        source,
        min(log_date) - quiet_days as first_date,
        max(log_date) + quiet_days as last_date
    from numbered
    group by source, gaps_before, quiet_days
),

weeks as (
    select distinct cast(date_trunc('week', log_date) as date) as week from days
),

covered as (
    select
        spans.source,
        weeks.week,
        bool_or(spans.first_date <= weeks.week and spans.last_date >= weeks.week + 6) as is_whole
    from spans
    inner join weeks on spans.first_date <= weeks.week + 6 and spans.last_date >= weeks.week
    group by spans.source, weeks.week
),

-- Other inputs may run on after the sessions stop, and those days are not days without visits.
run_window as (
    select
        start_at,
        history_start_at,
        least(as_of, sessions_until) as known_until
    from {{ ref('int_netwake__run_window') }}
)

select
    covered.source,
    covered.week,
    covered.is_whole
    and coalesce(cast(covered.week as timestamp) >= run_window.history_start_at, true)
    and cast(covered.week + 7 as timestamp) <= run_window.known_until as is_complete,
    coalesce(cast(covered.week + 7 as timestamp) > run_window.start_at, true) as is_reported,
    cast(date_trunc('week', run_window.known_until) as date) as current_week
from covered
cross join run_window
