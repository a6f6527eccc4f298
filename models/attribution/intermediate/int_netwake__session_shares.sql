-- One row per click, per split badge session, and per badge and day of sessions within its reach.
-- The view netwake__session_credits reads this table alone, so it never mixes two runs.

with notifications as (
    select * from {{ ref('stg_netwake__notifications') }}
),

clicks as (
    select * from {{ ref('int_netwake__clicks') }}
),

timeline as (
    select * from {{ ref('int_netwake__badge_timeline') }}
),

shares as (
    select
        recipient_id,
        cast(started_at as date) as session_date,
        session_id,
        started_at,
        1 as notification_count,
        notification_id,
        channel
    from clicks
    union all
    select
        member_id as recipient_id,
        session_date,
        session_id,
        case when session_id is not null then occurred_at end as started_at,
        notification_count,
        notification_id,
        'badge' as channel
    from timeline
)

select
    shares.*,
    nullif(notifications.actor_id, notifications.recipient_id) as actor_id,
    notifications.sent_at
from shares
left join notifications
    on
        shares.notification_id = notifications.notification_id
        and shares.recipient_id = notifications.recipient_id
        and shares.channel = notifications.channel
where {{ netwake_is_reported('shares.started_at') }}
