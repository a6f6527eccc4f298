-- Do connected members adopt alike, and which model finds the adopters best?

select
    evaluations.product,
    homophily.p_value as homophily_p_value,
    evaluations.model,
    evaluations.auc,
    evaluations.precision_at_top_k,
    evaluations.test_adopters / nullif(evaluations.test_members, 0) as adoption_rate,
    evaluations.status
from {{ ref('netwake__adoption_evaluations') }} as evaluations
inner join {{ ref('netwake__adoption_homophily') }} as homophily
    on evaluations.product = homophily.product and evaluations.threshold = homophily.threshold
where evaluations.is_main
order by evaluations.product asc, evaluations.auc desc nulls last
