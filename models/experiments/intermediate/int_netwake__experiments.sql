-- One row per experiment: its period, and the name that its control goes by.

with starts as (
    select * from {{ ref('int_netwake__experiment_starts') }}
),

experiments as (
    select * from {{ ref('stg_netwake__experiments') }}
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
)

select
    starts.experiment_id,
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
cross join run_window
