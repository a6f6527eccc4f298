-- Where does a change do more, or less, for members of low social capital than for the best placed?

select
    experiment_id,
    variant,
    metric,
    max(lift) filter (where segment_value = 'low') as low_lift,
    max(lift) filter (where segment_value = 'high') as high_lift,
    min(lift_heterogeneity_p_value) as p_value
from {{ ref('netwake__experiment_results') }}
where is_primary and segment_name = 'social_capital' and lift_heterogeneity_p_value < 0.001
group by experiment_id, variant, metric
order by p_value
