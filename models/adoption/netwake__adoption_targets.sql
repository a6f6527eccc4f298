-- One row per product and non-adopter.

select
    product,
    member_id,
    probability,
    cast(row_number() over (
        partition by product order by probability desc nulls last, cast(member_id as string) asc
    ) as bigint) as rank,
    status
from {{ ref('int_netwake__adoption_fit') }}
where part = 'target'
