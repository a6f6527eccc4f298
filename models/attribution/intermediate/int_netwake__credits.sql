-- Every credit, with what is known of its notification, history included. Sum value over any
-- columns: a notification has a row per metric and click, and per metric and day of badge sessions.

with notifications as (
    select * from {{ ref('stg_netwake__notifications') }}
),

events as (
    select * from {{ ref('stg_netwake__events') }}
),

clicks as (
    select * from {{ ref('int_netwake__clicks') }}
),

notification_sessions as (
    select * from {{ ref('int_netwake__notification_sessions') }}
),

badge_events as (
    select * from {{ ref('int_netwake__badge_events') }}
),

credits as (
    select
        notification_id,
        recipient_id,
        channel,
        session_date,
        cast(null as string) as event_name,
        sessions as value,
        sessions as event_count
    from notification_sessions
    union all
    select
        notification_id,
        recipient_id,
        'badge' as channel,
        session_date,
        event_name,
        value,
        event_count
    from badge_events
    union all
    select
        clicks.notification_id,
        clicks.recipient_id,
        clicks.channel,
        cast(clicks.started_at as date) as session_date,
        events.event_name,
        sum(events.value) as value,
        sum(1e0) as event_count
    from clicks
    inner join events on clicks.session_id = events.session_id
    group by all
)

select
    credits.*,
    {{ netwake_downstream_metric('credits.event_name') }} as metric,
    nullif(notifications.actor_id, notifications.recipient_id) as actor_id,
    notifications.product,
    notifications.action_type,
    notifications.action_id,
    notifications.sent_at
from credits
inner join notifications
    on
        credits.notification_id = notifications.notification_id
        and credits.recipient_id = notifications.recipient_id
        and credits.channel = notifications.channel
