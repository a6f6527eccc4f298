-- One row per experiment, variant, metric, estimator and segment.

with fit as (
    select * from {{ ref('int_netwake__experiment_fit') }}
    where part = 'result'
),

health as (
    select * from {{ ref('netwake__experiment_health') }}
),

metrics as (
    select * from {{ ref('int_netwake__experiment_metrics') }}
)

select
    fit.experiment_id,
    fit.variant,
    fit.metric,
    fit.estimator,
    fit.segment_name,
    fit.segment_value,
    health.control_variant,
    fit.control_n,
    fit.treatment_n,
    fit.control_mean,
    fit.treatment_mean,
    fit.effect,
    fit.effect_se,
    fit.effect_ci_lower,
    fit.effect_ci_upper,
    fit.lift,
    fit.lift_ci_lower,
    fit.lift_ci_upper,
    fit.p_value,
    fit.adjusted_p_value,
    fit.sequential_ci_lower,
    fit.sequential_ci_upper,
    fit.minimum_detectable_effect,
    fit.heterogeneity_p_value,
    fit.lift_heterogeneity_p_value,
    fit.degrees_of_freedom,
    fit.control_units,
    fit.treatment_units,
    fit.unmeasured as members_not_measured,
    fit.cap,
    fit.denominator_cap,
    coalesce(metrics.is_downstream, false) as is_downstream,
    fit.is_primary,
    fit.is_outlier_sensitive,
    health.status as health_status,
    case
        when fit.status <> 'ok' then fit.status
        when metrics.has_partial_logs then 'partial_logs'
        when metrics.has_short_look_back and fit.estimator = 'cuped' then 'short_look_back'
        else 'ok'
    end as status
from fit
inner join health on fit.experiment_id = health.experiment_id
left join metrics on fit.experiment_id = metrics.experiment_id and fit.metric = metrics.metric
