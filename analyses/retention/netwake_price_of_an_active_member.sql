-- How many connections does each alpha give up for an active member?

select
    alpha,
    is_chosen,
    active_members_gained,
    connections_given_up,
    connections_per_active_member,
    connections_given_up / nullif(connections_given_up + expected_connections, 0) as share_given_up
from {{ ref('netwake__alpha_frontier') }}
order by alpha
