-- Which features predict weekly activity, and which of them move it?

select
    features.feature,
    features.family,
    features.importance,
    levers.effect,
    levers.wau_effect,
    levers.rank,
    case when features.is_actionable then levers.status else 'not_actionable' end as verdict
from {{ ref('netwake__activeness_features') }} as features
left join {{ ref('netwake__lever_effects') }} as levers
    on
        features.cohort = levers.cohort
        and features.feature = levers.feature
        and levers.estimator = 'doubly_robust'
where features.cohort = 'all'
order by levers.rank asc nulls last, features.importance desc nulls last, features.feature asc
