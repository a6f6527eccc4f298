-- How much of a downstream effect, and of its noise, comes from a few influencers?

select
    experiment_id,
    variant,
    max(effect) filter (where estimator = 'raw') as raw_effect,
    max(effect) filter (where estimator = 'winsorized') as winsorized_effect,
    1 - max(effect_se) filter (where estimator = 'winsorized')
    / max(effect_se) filter (where estimator = 'raw') as noise_removed
from {{ ref('netwake__experiment_results') }}
where metric = 'downstream_sessions' and segment_name = 'all'
group by experiment_id, variant
order by experiment_id, variant
