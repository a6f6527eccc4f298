-- One row per product, model and member.

select
    product,
    model,
    member_id,
    split,
    is_adopter,
    probability,
    status
from {{ ref('int_netwake__adoption_fit') }}
where part = 'prediction'
