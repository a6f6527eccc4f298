-- One row per notification, recipient and channel, with the sessions that it earned.

with notifications as (
    select * from {{ ref('stg_netwake__notifications') }}
    where {{ netwake_is_reported('sent_at') }}
),

earned as (
    select
        notification_id,
        recipient_id,
        channel,
        sum(sessions) as sessions
    from {{ ref('int_netwake__notification_sessions') }}
    group by notification_id, recipient_id, channel
)

select
    notifications.notification_id,
    notifications.recipient_id,
    notifications.channel,
    nullif(notifications.actor_id, notifications.recipient_id) as actor_id,
    notifications.product,
    notifications.sent_at,
    coalesce(earned.sessions, 0e0) as downstream_sessions
from notifications
left join earned
    on
        notifications.notification_id = earned.notification_id
        and notifications.recipient_id = earned.recipient_id
        and notifications.channel = earned.channel
