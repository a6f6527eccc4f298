-- One row per experiment, variant, metric and date: the primary effect up to the end of that day.

with fit as (
    select * from {{ ref('int_netwake__experiment_fit') }}
    where part = 'daily'
),

series as (
    select * from {{ ref('int_netwake__experiment_series') }}
    where term = 'value'
),

experiments as (
    select * from {{ ref('int_netwake__experiments') }}
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
)

select
    fit.experiment_id,
    fit.variant,
    fit.metric,
    fit.date,
    fit.estimator,
    fit.control_n,
    fit.treatment_n,
    fit.control_mean,
    fit.treatment_mean,
    fit.effect,
    fit.effect_se,
    fit.sequential_ci_lower,
    fit.sequential_ci_upper,
    {{ netwake_is_settled(
        'least(cast(fit.date as timestamp) + interval 1 day, experiments.ended_at)',
        'series.is_downstream', 'run_window.as_of'
    ) }} as is_complete,
    fit.status
from fit
inner join series on fit.experiment_id = series.experiment_id and fit.metric = series.metric
inner join experiments on fit.experiment_id = experiments.experiment_id
cross join run_window
