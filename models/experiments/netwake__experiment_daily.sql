-- One row per experiment, variant, metric and date: the primary effect up to the end of that day.

with fit as (
    select * from {{ ref('int_netwake__experiment_fit') }}
    where part = 'daily'
),

metrics as (
    select * from {{ ref('int_netwake__experiment_metrics') }}
),

experiments as (
    select * from {{ ref('int_netwake__experiments') }}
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
        'metrics.is_downstream', 'metrics.logs_until'
    ) }} as is_complete,
    case
        when fit.status = 'ok' and metrics.has_partial_logs then 'partial_logs'
        else fit.status
    end as status
from fit
inner join metrics on fit.experiment_id = metrics.experiment_id and fit.metric = metrics.metric
inner join experiments on fit.experiment_id = experiments.experiment_id
