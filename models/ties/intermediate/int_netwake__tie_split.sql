-- One row: when period 2 starts. NULL where the interactions have fewer than two distinct times.

{%- set split_at = netwake_time_var('netwake_tie_split_at') %}

with interactions as (
    select * from {{ ref('int_netwake__interactions') }}
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
),

times as (
    select
        interactions.occurred_at,
        cast({{ netwake_epoch_us('interactions.occurred_at') }} as double) as microseconds
    from interactions
    cross join run_window
    where
        {{ split_at is none }}
        and interactions.weight > 0
        and interactions.occurred_at >= coalesce(run_window.start_at, interactions.occurred_at)
),

middle as (
    select
        min(occurred_at) as first_at,
        percentile_cont(0.5) within group (order by microseconds) as microseconds
    from times
)

-- Where most rows share the first time, as in a survey's first wave, period 2 starts at the next.
select coalesce({{ netwake_time_literal(split_at) }}, min(times.occurred_at)) as split_at
from times
cross join middle
where times.microseconds >= middle.microseconds and times.occurred_at > middle.first_at
