-- One row per badge session that is split, and per badge and day of sessions within its reach.
-- A member's sessions of one day and the notifications before them form one timeline, so the
-- split is a window function over it. A join would list every pair, which is quadratic for hubs.

{% set reach = netwake_reach_where('session_id is not null', netwake_badge_window_seconds()) %}
{% set days_in_window = (netwake_badge_window_seconds() / 86400) | round(0, 'ceil') | int %}

with badge_sessions as (
    select
        session_id,
        member_id,
        started_at,
        cast(started_at as date) as session_date
    from {{ ref('stg_netwake__sessions') }}
    where entry_channel = 'badge' and notification_id is null
),

badge_notifications as (
    select * from {{ ref('stg_netwake__notifications') }}
    where channel = 'badge'
),

session_days as (
    select
        member_id,
        session_date,
        min(started_at) - {{ netwake_badge_window() }} as opens_at,
        max(started_at) as closes_at
    from badge_sessions
    group by member_id, session_date
),

-- Joining on the date too keeps the cost linear in the length of the history.
reached_dates as (
    select
        session_days.*,
        session_days.session_date - lags.days_back as sent_date
    from session_days
    cross join (values ({{ range(days_in_window + 1) | join('), (') }})) as lags (days_back)
),

timeline as (
    select
        member_id,
        session_date,
        started_at as occurred_at,
        session_id,
        null as notification_id
    from badge_sessions
    union all
    select
        reached_dates.member_id,
        reached_dates.session_date,
        badge_notifications.sent_at as occurred_at,
        null as session_id,
        badge_notifications.notification_id
    from badge_notifications
    inner join reached_dates
        on
            badge_notifications.recipient_id = reached_dates.member_id
            and cast(badge_notifications.sent_at as date) = reached_dates.sent_date
            and badge_notifications.sent_at >= reached_dates.opens_at
            and badge_notifications.sent_at <= reached_dates.closes_at
)

select
    *,
    -- M, on a session's row. A range frame takes in ties at both ends.
    case
        when session_id is not null then count(notification_id) over (
            partition by member_id, session_date
            order by occurred_at
            range between {{ reach }} preceding and current row
        )
    end as notification_count
from timeline
qualify session_id is null or notification_count > 0
