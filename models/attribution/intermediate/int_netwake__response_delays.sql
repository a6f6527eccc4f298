-- One row per session that answers a notification. A badge session names none, so it answers the
-- member's latest badge, however old: the badge window must not cut what is used to judge it.

{{ config(materialized='view') }}

with sessions as (
    select * from {{ ref('netwake__sessions') }}
),

notifications as (
    select * from {{ ref('stg_netwake__notifications') }}
),

clicks as (
    select * from {{ ref('int_netwake__clicks') }}
),

badges_and_sessions as (
    select
        recipient_id as member_id,
        sent_at as occurred_at,
        null as session_id
    from notifications
    where channel = 'badge'
    union all
    select
        member_id,
        started_at as occurred_at,
        session_id
    from sessions
    where
        attribution in ('badge', 'no_recent_badge')
        and {{ netwake_log_covers('notifications', 'started_at', 'started_at') }}
),

latest_badges as (
    select
        *,
        max(case when session_id is null then occurred_at end) over (
            partition by member_id order by occurred_at
        ) as sent_at
    from badges_and_sessions
)

select
    notifications.channel,
    notifications.product,
    notifications.sent_at,
    clicks.started_at
from clicks
inner join notifications
    on
        clicks.notification_id = notifications.notification_id
        and clicks.recipient_id = notifications.recipient_id
        and clicks.channel = notifications.channel
where {{ netwake_is_reported('clicks.started_at') }}
union all
select
    notifications.channel,
    min(notifications.product) as product,
    latest_badges.sent_at,
    latest_badges.occurred_at as started_at
from latest_badges
inner join notifications
    on
        latest_badges.member_id = notifications.recipient_id
        and latest_badges.sent_at = notifications.sent_at
where latest_badges.session_id is not null and notifications.channel = 'badge'
group by
    latest_badges.session_id,
    latest_badges.occurred_at,
    latest_badges.sent_at,
    notifications.channel
