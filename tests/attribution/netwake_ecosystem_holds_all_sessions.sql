-- Credited plus unattributed sessions equal all sessions, on each day and however they are cut.

with counted as (
    select
        cast(started_at as date) as date,
        count(*) as sessions
    from {{ ref('stg_netwake__sessions') }}
    where {{ netwake_is_reported('cast(started_at as date)') }}
    group by all
),

reported as (
    select
        date,
        segment_name,
        sum(sessions) as sessions
    from {{ ref('netwake__session_ecosystem') }}
    group by date, segment_name
)

select
    counted.date,
    reported.segment_name,
    counted.sessions as counted_sessions,
    reported.sessions as reported_sessions
from counted
full join reported on counted.date = reported.date
where coalesce(abs(reported.sessions / counted.sessions - 1) > 1e-9, true)
