-- One row per experiment, variant, metric, estimator and epsilon.

with impacts as (
    select * from {{ ref('int_netwake__experiment_fit') }}
    where part = 'impact'
),

sitewide as (
    select * from {{ ref('int_netwake__sitewide_impacts') }}
),

means as (
    select * from {{ ref('netwake__experiment_results') }}
    where is_primary and segment_name = 'all'
)

select
    impacts.experiment_id,
    impacts.variant,
    impacts.metric,
    impacts.estimator,
    impacts.epsilon,
    means.control_variant,
    impacts.control_mean as control_index,
    impacts.treatment_mean as treatment_index,
    impacts.effect as impact,
    impacts.effect_se as impact_se,
    impacts.effect_ci_lower as impact_ci_lower,
    impacts.effect_ci_upper as impact_ci_upper,
    impacts.p_value,
    impacts.adjusted_p_value,
    impacts.control_top_share as control_top_1_percent_share,
    impacts.treatment_top_share as treatment_top_1_percent_share,
    sitewide.impact as sitewide_impact,
    sitewide.ci_lower as sitewide_ci_lower,
    sitewide.ci_upper as sitewide_ci_upper,
    sitewide.site_share,
    means.lift as mean_lift,
    means.p_value as mean_p_value,
    case
        when impacts.p_value is not null and means.p_value is not null
            then
                coalesce(impacts.adjusted_p_value, impacts.p_value) < 0.05
                and means.p_value >= 0.05
    end as is_hidden_by_average,
    impacts.is_primary,
    means.health_status,
    coalesce(sitewide.status, impacts.status) as sitewide_status,
    impacts.status
from impacts
inner join means
    on
        impacts.experiment_id = means.experiment_id
        and impacts.variant = means.variant
        and impacts.metric = means.metric
left join sitewide
    on
        impacts.experiment_id = sitewide.experiment_id
        and impacts.variant = sitewide.variant
        and impacts.metric = sitewide.metric
        and impacts.estimator = sitewide.estimator
        and impacts.epsilon = sitewide.epsilon
