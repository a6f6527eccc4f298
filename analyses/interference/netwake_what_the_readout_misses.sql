-- Which plain A/B results does spillover change, and what would a launch to everyone do?

with effects as (
    select * from {{ ref('netwake__spillover_effects') }}
)

select
    spillover.experiment_id,
    spillover.variant,
    spillover.metric,
    total.effect - spillover.effect as direct_effect,
    spillover.effect as spillover_effect,
    total.effect as total_effect,
    total.effect_ci_lower as total_ci_lower,
    total.effect_ci_upper as total_ci_upper,
    spillover.status
from effects as spillover
inner join effects as total
    on
        spillover.experiment_id = total.experiment_id
        and spillover.variant = total.variant
        and spillover.metric = total.metric
        and total.effect_type = 'total'
where spillover.effect_type = 'spillover' and spillover.adjusted_p_value < 0.05
order by spillover.experiment_id, spillover.variant, spillover.metric
