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
        date_trunc('hour', interactions.occurred_at) as hour_start
    from interactions
    cross join run_window
    where
        {{ split_at is none }}
        and interactions.weight > 0
        and interactions.occurred_at >= coalesce(run_window.start_at, interactions.occurred_at)
),

-- The median's hour is found by counting, so that only that hour's rows are sorted.
hours as (
    select
        hour_start,
        count(*) as row_count,
        min(occurred_at) as first_at
    from times
    group by hour_start
),

counted as (
    select
        hour_start,
        row_count,
        min(first_at) over () as first_at,
        floor(sum(row_count) over () / 2) + 1
        - (sum(row_count) over (order by hour_start) - row_count) as middle_row
    from hours
),

in_middle_hour as (
    select
        times.occurred_at,
        counted.first_at,
        counted.middle_row,
        row_number() over (order by times.occurred_at) as own_row
    from times
    inner join counted on times.hour_start = counted.hour_start
    where counted.middle_row between 1 and counted.row_count
),

middle as (
    select * from in_middle_hour
    where own_row = middle_row
)

-- Where most rows share the first time, as in a survey's first wave, period 2 starts at the next.
select coalesce({{ netwake_time_literal(split_at) }}, min(times.occurred_at)) as split_at
from times
cross join middle
where times.occurred_at >= middle.occurred_at and times.occurred_at > middle.first_at
