-- Whom does an intervention that is the same for everyone, such as a prompt to install the app,
-- make weekly active? Its experiment gives ΔpWA for each segment.

select
    experiment_id,
    variant,
    segment_name,
    segment_value,
    control_mean as p_active_without,
    effect as delta_p_active,
    effect_ci_lower,
    effect_ci_upper,
    adjusted_p_value,
    effect * (control_n + treatment_n) as active_members_gained,
    health_status,
    status
from {{ ref('netwake__experiment_results') }}
where metric = 'weekly_active' and is_primary
order by experiment_id asc, variant asc, effect desc nulls last
