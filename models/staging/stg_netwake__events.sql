-- One row per occurrence of an event; equal rows are separate occurrences.

with events as (
    {{ netwake_tidy('events') }}
)

select
    member_id,
    event_name,
    occurred_at,
    coalesce(value, 1e0) as value,
    session_id
from events
