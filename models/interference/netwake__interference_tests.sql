-- One row per two-part experiment, variant and metric.

with fit as (
    select * from {{ ref('int_netwake__interference_fit') }}
    where effect_type = 'difference'
),

health as (
    select * from {{ ref('netwake__experiment_health') }}
)

select
    fit.experiment_id,
    fit.variant,
    fit.metric,
    fit.estimator,
    fit.clusters,
    fit.cluster_members as cluster_n,
    fit.members as member_n,
    fit.cluster_effect,
    fit.cluster_effect_se,
    fit.member_effect,
    fit.member_effect_se,
    fit.effect as difference,
    fit.effect_se as difference_se,
    fit.effect_ci_lower as difference_ci_lower,
    fit.effect_ci_upper as difference_ci_upper,
    fit.p_value,
    fit.adjusted_p_value,
    health.status as health_status,
    fit.status
from fit
inner join health on fit.experiment_id = health.experiment_id
