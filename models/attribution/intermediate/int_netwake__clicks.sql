-- One row per session that was opened from a known notification.

with sessions as (
    select * from {{ ref('stg_netwake__sessions') }}
),

notifications as (
    select * from {{ ref('stg_netwake__notifications') }}
)

select
    sessions.session_id,
    sessions.started_at,
    notifications.notification_id,
    notifications.recipient_id,
    notifications.channel
from sessions
inner join notifications
    on
        sessions.notification_id = notifications.notification_id
        and sessions.member_id = notifications.recipient_id
        and sessions.started_at >= notifications.sent_at
-- Sent on several channels: the one that the session came in by, else the latest.
qualify row_number() over (
    partition by sessions.session_id
    order by
        case when sessions.entry_channel = notifications.channel then 0 else 1 end asc,
        notifications.sent_at desc,
        notifications.channel asc
) = 1
