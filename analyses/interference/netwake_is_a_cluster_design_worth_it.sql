-- How much of the spillover would a cluster experiment see, and how much power would it cost?

select
    costs.metric,
    summary.inside_member_share as share_of_spillover_seen,
    costs.design_effect as times_the_members_needed,
    costs.detectable_effect_by_member / nullif(abs(costs.mean), 0) as detectable_lift_by_member,
    costs.detectable_effect_by_cluster / nullif(abs(costs.mean), 0) as detectable_lift_by_cluster
from {{ ref('netwake__cluster_power') }} as costs
cross join {{ ref('netwake__cluster_summary') }} as summary
where costs.status = 'ok'
order by costs.metric
