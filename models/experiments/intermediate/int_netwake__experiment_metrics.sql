-- One row per experiment and metric: how far its logs cover the experiment. A member is measured
-- if their window starts from first_start to last_start; a NULL is no bound.

with experiments as (
    select * from {{ ref('int_netwake__experiments') }}
),

terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
    where term = 'value'
),

logs as (
    select * from {{ ref('int_netwake__metric_logs') }}
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
)

select
    experiments.experiment_id,
    terms.metric,
    terms.source = 'downstream' as is_downstream,
    terms.is_ratio,
    terms.wait_days,
    terms.base_estimator,
    terms.primary_estimator,
    logs.logs_until,
    -- A first week must have finished, and lie within the days that have sessions.
    case when terms.wait_days > 0 then run_window.sessions_from end as first_start,
    case
        when terms.wait_days > 0
            then
                least(experiments.ended_at, run_window.as_of, run_window.sessions_until)
                - interval 7 day
        else logs.last_covered_at
    end as last_start,
    terms.wait_days = 0
    and coalesce(
        logs.logs_from > experiments.started_at
        -- A day, less what the other logs' last rows fall short of midnight.
        or logs.logs_until + interval 23 hour <= least(experiments.ended_at, run_window.as_of),
        false
    ) as has_partial_logs,
    terms.pre_outcome is null
    and coalesce(logs.logs_from > experiments.started_at - interval 14 day, false)
        as has_short_look_back,
    case
        when terms.problem is not null then 'unknown_name'
        when logs.metric is not null and experiments.is_history_cut then 'history_not_read'
        else 'ok'
    end as status
from experiments
cross join terms
cross join run_window
left join logs on terms.metric = logs.metric
