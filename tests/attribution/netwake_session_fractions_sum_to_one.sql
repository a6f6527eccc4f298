-- An attributed session has notification_count fractions, and they sum to one.
-- Sessions split over more than 50 notifications are left to netwake_members_sessions_are_credited,
-- so that no hub's pairs are listed.

with sessions as (
    select * from {{ ref('netwake__sessions') }}
    where notification_count between 1 and 50
),

fractions as (
    select
        session_id,
        count(*) as notification_count,
        sum(fraction) as total
    from {{ ref('netwake__session_credits') }}
    where fraction >= 1e0 / 50
    group by session_id
)

select
    sessions.session_id,
    fractions.total
from sessions
full join fractions on sessions.session_id = fractions.session_id
where
    sessions.notification_count is distinct from fractions.notification_count
    or abs(fractions.total - 1) > 1e-9
