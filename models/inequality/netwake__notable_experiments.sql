-- One row per experiment, variant and metric with a significant inequality impact.

with impacts as (
    select
        *,
        2 * impact / nullif(control_index + treatment_index, 0) as relative_impact
    from {{ ref('netwake__inequality_impacts') }}
    where is_primary and adjusted_p_value < 0.05
    qualify row_number() over (
        partition by experiment_id, variant, metric order by p_value, epsilon
    ) = 1
),

segments as (
    select * from {{ ref('int_netwake__experiment_fit') }}
    where part = 'result' and is_primary and lift_heterogeneity_p_value < 0.05 and lift is not null
),

-- The index ignores a uniform lift, so a segment explains an impact by having another lift.
explanations as (
    select segments.*
    from segments
    inner join impacts
        on
            segments.experiment_id = impacts.experiment_id
            and segments.variant = impacts.variant
            and segments.metric = impacts.metric
    qualify row_number() over (
        partition by segments.experiment_id, segments.variant, segments.metric
        order by
            segments.lift_heterogeneity_p_value asc,
            segments.lift_heterogeneity_f desc,
            segments.segment_name asc,
            abs(segments.lift - impacts.mean_lift) * segments.control_mean
            / segments.effect_se desc nulls last,
            segments.segment_value asc
    ) = 1
)

select
    cast(row_number() over (
        order by
            abs(impacts.relative_impact) desc nulls last,
            impacts.experiment_id asc, impacts.variant asc, impacts.metric asc
    ) as bigint) as rank,
    impacts.experiment_id,
    impacts.variant,
    impacts.metric,
    impacts.epsilon,
    case when impacts.impact > 0 then 'less_equal' else 'more_equal' end as direction,
    impacts.impact,
    impacts.relative_impact,
    impacts.sitewide_impact,
    impacts.adjusted_p_value,
    impacts.mean_lift,
    impacts.is_hidden_by_average,
    explanations.segment_name,
    explanations.segment_value,
    explanations.lift as segment_lift,
    explanations.lift_heterogeneity_p_value,
    impacts.health_status
from impacts
left join explanations
    on
        impacts.experiment_id = explanations.experiment_id
        and impacts.variant = explanations.variant
        and impacts.metric = explanations.metric
