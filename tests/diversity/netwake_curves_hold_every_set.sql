-- Each measure's curves hold every usable set once, with all its invitations.

with usable as (
    select
        count(*) as set_count,
        coalesce(sum(invitations), 0) as invitations
    from {{ ref('netwake__recommendation_sets') }}
    where status in ('ok', 'time_unknown')
),

curves as (
    select
        measure,
        sum(sets) as set_count,
        sum(invitation_rate * sets * set_size) as invitations
    from {{ ref('netwake__invitation_rates') }}
    where population = 'all'
    group by measure
)

select curves.*
from usable
left join curves on true
where
    usable.set_count != coalesce(curves.set_count, 0)
    or abs(usable.invitations - curves.invitations) > 0.5e0
