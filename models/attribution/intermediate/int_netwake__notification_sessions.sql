-- The sessions that notifications earned: one row per click, and one per badge notification and
-- day of sessions.

with clicks as (
    select * from {{ ref('int_netwake__clicks') }}
),

timeline as (
    select * from {{ ref('int_netwake__badge_timeline') }}
),

-- A notification earns 1/M from every session in the window that follows it.
-- Latest first, since DuckDB finds the start of a long frame faster than its end.
badge_shares as (
    select
        notification_id,
        member_id,
        session_date,
        sum(1e0 / notification_count) over (
            partition by member_id, session_date
            order by occurred_at desc
            range between {{ netwake_badge_window() }} preceding and current row
        ) as sessions
    from timeline
)

select
    notification_id,
    recipient_id,
    channel,
    cast(started_at as date) as session_date,
    1e0 as sessions
from clicks
union all
select
    notification_id,
    member_id as recipient_id,
    'badge' as channel,
    session_date,
    sessions
from badge_shares
where notification_id is not null and sessions > 0
