-- One row per occurrence of an event; equal rows are separate occurrences.

{%- set gaps = netwake_rows(ref('int_netwake__input_checks'), 'events')
    | selectattr('issue', 'eq', 'empty_amount') %}

with events as (
    {{ netwake_tidy('events') }}
)

select
    member_id,
    event_name,
    occurred_at,
    -- An event that never has a value counts 1. A purchase of unknown value adds nothing to a sum.
    coalesce(
        value,
        {%- for gap in gaps %}
            case when event_name = {{ netwake_literal(gap.example) }} then 0e0 end,
        {%- endfor %}
        1e0
    ) as value,
    session_id
from events
