-- A pair has one asymmetric tie, or two ties of the same mutual type. Nobody is tied to themselves.

with ties as (
    select
        period,
        context,
        least(member_id, other_member_id) as low_id,
        greatest(member_id, other_member_id) as high_id,
        tie_type
    from {{ ref('netwake__ties') }}
)

select
    period,
    context,
    low_id,
    high_id
from ties
group by period, context, low_id, high_id
having
    low_id = high_id
    or min(tie_type) != max(tie_type)
    or count(*) != case min(tie_type) when 'asymmetric' then 1 else 2 end
