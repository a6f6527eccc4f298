-- One row: the span of time that this run covers.

{%- set bounds = netwake_bounds() %}
{%- set activity = netwake_inputs().items() | selectattr('1.is_activity') | map('first')
    | join("', '") %}

with checks as (
    select * from {{ ref('int_netwake__input_checks') }}
),

-- Activity sets the clock where there is any: an assignment log that runs a day longer must not
-- make a day of sessions look complete.
spans as (
    select
        first_at,
        last_at,
        input = 'sessions' as is_sessions,
        input in ('{{ activity }}') as is_activity
    from checks
    where issue is null
)

select
    {{ netwake_time_literal(bounds.start_at) }} as start_at,
    {{ netwake_time_literal(bounds.history_start_at) }} as history_start_at,
    min(first_at) filter (where is_activity) as first_activity_at,
    coalesce(
        {{ netwake_time_literal(bounds.as_of) }},
        max(last_at) filter (where is_activity),
        max(last_at)
    ) as as_of,
    -- The whole days that the sessions reach. Other logs may begin earlier or end later.
    cast(date_trunc('day', min(first_at) filter (where is_sessions)) as timestamp) as sessions_from,
    cast(date_trunc('day', max(last_at) filter (where is_sessions)) as timestamp)
    + interval 1 day as sessions_until
from spans
