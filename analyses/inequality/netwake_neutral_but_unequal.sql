-- Which changes look neutral on average, yet shift a metric towards or away from the top 1%?

select
    experiment_id,
    variant,
    metric,
    epsilon,
    mean_lift,
    impact,
    sitewide_impact,
    control_top_1_percent_share,
    treatment_top_1_percent_share
from {{ ref('netwake__inequality_impacts') }}
where is_primary and is_hidden_by_average
order by abs(impact) desc
