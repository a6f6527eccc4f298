-- One row per week in which anyone had a session. A week without any is taken as a gap in the log.

with weeks as (
    select
        week,
        min(first_date) as first_date,
        max(last_date) as last_date
    from {{ ref('int_netwake__member_weeks') }}
    group by week
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
),

-- Other inputs may run on after the sessions stop, and those days are not days without visits.
clocked as (
    select
        weeks.week,
        run_window.start_at,
        least(run_window.as_of, cast(max(weeks.last_date) over () + 1 as timestamp)) as known_until,
        (
            weeks.first_date = weeks.week
            or coalesce(lag(weeks.week) over (order by weeks.week) = weeks.week - 7, false)
        )
        and coalesce(cast(weeks.week as timestamp) >= run_window.history_start_at, true)
            as has_start
    from weeks
    cross join run_window
)

select
    week,
    has_start and cast(week + 7 as timestamp) <= known_until as is_complete,
    coalesce(cast(week + 7 as timestamp) > start_at, true) as is_reported,
    cast(date_trunc('week', known_until) as date) as current_week
from clocked
