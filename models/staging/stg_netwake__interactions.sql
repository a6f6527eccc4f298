-- One row per time that a member called, wrote to or answered another.

with interactions as (
    {{ netwake_tidy('interactions') }}
)

select
    member_id,
    other_member_id,
    occurred_at,
    coalesce(weight, 1e0) as weight,
    context
from interactions
