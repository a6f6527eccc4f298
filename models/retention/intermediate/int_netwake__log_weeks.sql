-- One row per log (sessions, notifications or events) and week in which it has any row. Seven days
-- without one are taken as a gap in the log, and a week that a gap cuts into is not complete.

with days as (
    select
        'session' as source,
        first_date,
        last_date
    from {{ ref('int_netwake__member_weeks') }}
    group by first_date, last_date
    union all
    select
        source,
        log_date as first_date,
        log_date as last_date
    from {{ ref('int_netwake__log_days') }}
),

weeks as (
    select
        source,
        cast(date_trunc('week', first_date) as date) as week,
        min(first_date) as first_date,
        max(last_date) as last_date
    from days
    group by source, cast(date_trunc('week', first_date) as date)
),

covered as (
    select
        source,
        week,
        first_date = week
        or lag(last_date) over (partition by source order by week) >= first_date - 7 as has_start,
        last_date = week + 6
        or lead(first_date) over (partition by source order by week) <= last_date + 7 as has_end
    from weeks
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
    coalesce(covered.has_start and covered.has_end, false)
    and coalesce(cast(covered.week as timestamp) >= run_window.history_start_at, true)
    and cast(covered.week + 7 as timestamp) <= run_window.known_until as is_complete,
    coalesce(cast(covered.week + 7 as timestamp) > run_window.start_at, true) as is_reported,
    cast(date_trunc('week', run_window.known_until) as date) as current_week
from covered
cross join run_window
