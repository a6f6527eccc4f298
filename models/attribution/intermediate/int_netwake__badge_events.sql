-- One row per badge notification, day of sessions and event name: its share of the events.
-- This is the split of int_netwake__notification_sessions, with value/M in place of 1/M.

with timeline as (
    select * from {{ ref('int_netwake__badge_timeline') }}
),

events as (
    select * from {{ ref('stg_netwake__events') }}
),

event_shares as (
    select
        timeline.member_id,
        timeline.session_date,
        timeline.occurred_at,
        events.event_name,
        sum(events.value / timeline.notification_count) as value,
        sum(1e0 / timeline.notification_count) as event_count
    from timeline
    inner join events on timeline.session_id = events.session_id
    group by timeline.member_id, timeline.session_date, timeline.occurred_at, events.event_name
),

event_names as (
    select distinct
        member_id,
        session_date,
        event_name
    from event_shares
),

-- Each event name gets its own copy of the day's notifications.
event_timeline as (
    select
        *,
        null as notification_id
    from event_shares
    union all
    select
        timeline.member_id,
        timeline.session_date,
        timeline.occurred_at,
        event_names.event_name,
        0e0 as value,
        0e0 as event_count,
        timeline.notification_id
    from timeline
    inner join event_names
        on
            timeline.member_id = event_names.member_id
            and timeline.session_date = event_names.session_date
    where timeline.notification_id is not null
),

credited as (
    select
        notification_id,
        member_id as recipient_id,
        session_date,
        event_name,
        sum(value) over window_after as value,
        sum(event_count) over window_after as event_count
    from event_timeline
    window window_after as (
        partition by member_id, session_date, event_name
        order by occurred_at desc
        range between {{ netwake_badge_window() }} preceding and current row
    )
)

select * from credited
where notification_id is not null and event_count > 0
