-- One row per experiment: its period, and the name that its control goes by.

with starts as (
    select * from {{ ref('int_netwake__experiment_starts') }}
),

experiments as (
    select * from {{ ref('stg_netwake__experiments') }}
),

counted as (
    select count(*) as total from starts
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
)

select
    {{ netwake_within_limit(
        'starts.experiment_id', 'counted.total', 10000, 'experiments',
        'Check that experiment_id holds no member ids, or leave old experiments out.'
    ) }} as experiment_id,
    starts.started_at,
    experiments.ended_at,
    coalesce(experiments.started_at, starts.started_at) as default_window_start,
    coalesce(
        experiments.control_variant, {{ netwake_literal(var('netwake_control_variant') | trim) }}
    ) as control_name,
    experiments.control_variant is not null as is_control_named,
    -- The last moment that the readout covers.
    least(experiments.ended_at - interval 1 microsecond, run_window.as_of) as read_until,
    run_window.history_start_at is not null
    and coalesce(starts.started_at < run_window.history_start_at, true) as is_history_cut
from starts
left join experiments on starts.experiment_id = experiments.experiment_id
cross join counted
cross join run_window
