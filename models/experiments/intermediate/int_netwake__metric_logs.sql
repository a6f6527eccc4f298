-- One row per metric made of sessions, events or notifications: the time that all its logs cover.

with logs as (
    select * from {{ ref('int_netwake__log_spans') }}
),

terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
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
