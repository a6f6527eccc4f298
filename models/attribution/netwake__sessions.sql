-- One row per session, with how it is attributed.

with sessions as (
    select * from {{ ref('stg_netwake__sessions') }}
    where {{ netwake_is_reported('started_at') }}
),

clicks as (
    select * from {{ ref('int_netwake__clicks') }}
),

badge_splits as (
    select * from {{ ref('int_netwake__badge_timeline') }}
    where session_id is not null
)

select
    sessions.session_id,
    sessions.member_id,
    sessions.started_at,
    case
        when clicks.session_id is not null then 'click'
        when sessions.notification_id is not null then 'unmatched_click'
        when badge_splits.session_id is not null then 'badge'
        when sessions.entry_channel = 'badge' then 'no_recent_badge'
        else 'organic'
    end as attribution,
    case
        when clicks.session_id is not null then 1
        else coalesce(badge_splits.notification_count, 0)
    end as notification_count
from sessions
left join clicks on sessions.session_id = clicks.session_id
left join badge_splits on sessions.session_id = badge_splits.session_id
