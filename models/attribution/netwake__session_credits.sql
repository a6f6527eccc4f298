-- One row per attributed session and notification that has a share in it.
-- A view, since a hub's pairs number sessions times notifications: filter it by recipient_id.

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
        session_id,
        started_at,
        notification_id,
        recipient_id,
        channel,
        1e0 as fraction
    from clicks
    union all
    select
        visits.session_id,
        visits.occurred_at as started_at,
        badges.notification_id,
        visits.member_id as recipient_id,
        'badge' as channel,
        1e0 / visits.notification_count as fraction
    from timeline as visits
    inner join timeline as badges
        on
            visits.member_id = badges.member_id
            and visits.session_date = badges.session_date
            and visits.occurred_at - {{ netwake_badge_window() }} <= badges.occurred_at
            and visits.occurred_at >= badges.occurred_at
    where visits.session_id is not null and badges.notification_id is not null
)

select
    shares.session_id,
    shares.notification_id,
    shares.channel,
    shares.recipient_id,
    nullif(notifications.actor_id, notifications.recipient_id) as actor_id,
    shares.started_at,
    notifications.sent_at,
    shares.fraction
from shares
inner join notifications
    on
        shares.notification_id = notifications.notification_id
        and shares.recipient_id = notifications.recipient_id
        and shares.channel = notifications.channel
where {{ netwake_is_reported('shares.started_at') }}
