-- One row per experiment, variant, metric and effect_type.

with fit as (
    select * from {{ ref('int_netwake__interference_fit') }}
    where effect_type <> 'difference'
),

health as (
    select * from {{ ref('netwake__experiment_health') }}
)

select
    fit.experiment_id,
    fit.variant,
    fit.metric,
    fit.effect_type,
    fit.estimator,
    fit.members,
    fit.members_without_connections,
    fit.effect,
    fit.effect_se,
    fit.effect_ci_lower,
    fit.effect_ci_upper,
    fit.p_value,
    fit.adjusted_p_value,
    health.status as health_status,
    fit.status
from fit
inner join health on fit.experiment_id = health.experiment_id
