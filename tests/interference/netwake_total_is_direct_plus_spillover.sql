-- Every result has its three effects, and the total is the sum of the other two.

select
    experiment_id,
    variant,
    metric
from {{ ref('netwake__spillover_effects') }}
group by experiment_id, variant, metric
having
    count(*) <> 3
    or (
        count(effect) = 3
        and abs(sum(case when effect_type = 'total' then -effect else effect end))
        > 1e-9 * max(abs(effect))
    )
