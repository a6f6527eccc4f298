-- Do members with more connections adopt more? Bands of ten, the last from 90 up.
-- Degree is from the diversity module, and a member who is not in its graph has none.

select
    predictions.product,
    least(floor(coalesce(networks.degree, 0) / 10) * 10, 90) as least_degree,
    count(*) as members,
    avg(case when predictions.is_adopter then 1e0 else 0e0 end) as adoption_rate
from {{ ref('netwake__adoption_predictions') }} as predictions
left join {{ ref('netwake__member_networks') }} as networks
    on predictions.member_id = networks.member_id
where predictions.model = '{{ netwake_adoption_settings().models[0] }}'
group by all
order by predictions.product, least_degree
