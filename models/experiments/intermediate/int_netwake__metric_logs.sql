-- One row per metric made of sessions, events or notifications: the time that all of its logs
-- cover. A log covers whole days, with those that a silence of ten of its average gaps would span.

with checks as (
    select * from {{ ref('int_netwake__input_checks') }}
    where issue is null and input in ('sessions', 'events', 'notifications')
),

terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
),

spans as (
    select
        input,
        first_at,
        last_at,
        {{ netwake_epoch_us('first_at') }} as first_us,
        {{ netwake_epoch_us('last_at') }} as last_us,
        -- At most a year, which is also what a log of one row gets.
        cast(least(1e1 * (last_us - first_us) / nullif(row_count - 1, 0), 3e13) as bigint) as gap_us
    from checks
),

logs as (
    select
        input,
        least(date_trunc('day', first_at), {{ netwake_from_epoch_us('first_us - gap_us') }})
            as logs_from,
        greatest(
            date_trunc('day', last_at) + interval 1 day,
            date_trunc('day', {{ netwake_from_epoch_us('last_us + gap_us') }})
        ) as logs_until
    from spans
)

select
    terms.metric,
    cast(max(greatest(logs.logs_from, run_window.history_start_at)) as timestamp) as logs_from,
    cast(min(least(logs.logs_until, run_window.as_of)) as timestamp) as logs_until,
    -- as_of is a moment that the logs hold. A log's own end is not.
    cast(min(least(logs.logs_until - interval 1 microsecond, run_window.as_of)) as timestamp)
        as last_covered_at
from terms
inner join logs
    on
        terms.source = logs.input
        or (terms.source = 'downstream' and (logs.input <> 'events' or terms.name is not null))
cross join run_window
group by terms.metric
