-- For each product, every member is an adopter or a target, and never both.

with listed as (
    select
        product,
        member_id
    from {{ ref('netwake__adoption_targets') }}
    union all
    select
        product,
        member_id
    from {{ ref('stg_netwake__adoptions') }}
),

members as (
    select count(*) as members from {{ ref('int_netwake__members') }}
)

select listed.product
from listed
inner join {{ ref('int_netwake__adoption_products') }} as fitted on listed.product = fitted.product
cross join members
group by listed.product, members.members
having count(*) != members.members or count(distinct listed.member_id) != members.members
