-- A member's attributed sessions, and the events in them, are credited once and in full.

with sessions as (
    select * from {{ ref('netwake__sessions') }}
    where notification_count > 0 and {{ netwake_is_reported('cast(started_at as date)') }}
),

ledger as (
    select
        member_id,
        null as event_name,
        1e0 as event_count
    from sessions
    union all
    select
        sessions.member_id,
        events.event_name,
        1e0 as event_count
    from sessions
    inner join {{ ref('stg_netwake__events') }} as events on sessions.session_id = events.session_id
    union all
    select
        recipient_id as member_id,
        event_name,
        -event_count as event_count
    from {{ ref('int_netwake__credits') }}
    where {{ netwake_is_reported('session_date') }}
)

select
    member_id,
    event_name,
    sum(event_count) as uncredited
from ledger
group by member_id, event_name
having abs(sum(event_count)) > 1e-9 * sum(abs(event_count))
