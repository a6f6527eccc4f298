-- Among members with as many connections, are those with more separate groups more engaged?

select
    degree,
    measure_value as core2_components,
    members,
    engaged_rate,
    engaged_rate_ci_lower,
    engaged_rate_ci_upper,
    relative_engagement
from {{ ref('netwake__engagement_by_diversity') }}
where measure = 'core2_components' and status = 'ok'
order by degree, measure_value
