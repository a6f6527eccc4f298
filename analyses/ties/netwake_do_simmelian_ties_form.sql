-- Do Simmelian ties form here, in which contexts, and how much of the answering do they carry?

select
    context,
    period,
    tie_type,
    count(*) as ties,
    count(*) / sum(count(*)) over (partition by context, period) as share_of_ties,
    sum(weight) / sum(sum(weight)) over (partition by context, period) as share_of_weight
from {{ ref('netwake__ties') }}
group by context, period, tie_type
order by context, period, tie_type
