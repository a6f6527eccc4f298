-- Which variants moved which metrics, and can the experiment be trusted?

select
    experiment_id,
    variant,
    metric,
    lift,
    lift_ci_lower,
    lift_ci_upper,
    adjusted_p_value,
    is_outlier_sensitive,
    health_status
from {{ ref('netwake__experiment_results') }}
where is_primary and segment_name = 'all' and adjusted_p_value < 0.05
order by experiment_id, variant, adjusted_p_value
