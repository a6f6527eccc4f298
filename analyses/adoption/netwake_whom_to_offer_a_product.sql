-- Which thousand members should be offered each product first?

select
    product,
    rank,
    member_id,
    probability,
    status
from {{ ref('netwake__adoption_targets') }}
where rank <= 1000 and probability is not null
order by product, rank
