-- One row per attributed session and notification that has a share in it.
-- A view, since a hub's pairs number sessions times notifications: filter it by recipient_id.

with shares as (
    select * from {{ ref('int_netwake__session_shares') }}
)

select
    session_id,
    notification_id,
    channel,
    recipient_id,
    actor_id,
    started_at,
    sent_at,
    1e0 as fraction
from shares
where session_id is not null and notification_id is not null
union all
select
    visits.session_id,
    badges.notification_id,
    badges.channel,
    visits.recipient_id,
    badges.actor_id,
    visits.started_at,
    badges.sent_at,
    1e0 / visits.notification_count as fraction
from shares as visits
inner join shares as badges
    on
        visits.recipient_id = badges.recipient_id
        and visits.session_date = badges.session_date
        and visits.started_at - {{ netwake_badge_window() }} <= badges.sent_at
        and visits.started_at >= badges.sent_at
where visits.notification_id is null and badges.session_id is null
