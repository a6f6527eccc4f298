-- One row per member and week, from Monday, in which they had a session.

with sessions as (
    select
        member_id,
        cast(started_at as date) as session_date
    from {{ ref('stg_netwake__sessions') }}
)

select
    member_id,
    cast(date_trunc('week', session_date) as date) as week,
    cast(count(*) as int) as sessions,
    min(session_date) as first_date,
    max(session_date) as last_date,
    -- One bit for each weekday: far cheaper than counting distinct dates.
    cast(bit_count(bit_or(1 << dayofweek(session_date))) as int) as active_days
from sessions
group by all
