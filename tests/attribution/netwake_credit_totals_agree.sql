-- Each actor earns as many sessions by notification as by day. Each metric's total by day is its
-- total by action, plus the credit of the notifications that name no action.

with actor_daily as (
    select * from {{ ref('netwake__actor_daily') }}
),

by_actor as (
    select
        actor_id,
        downstream_sessions as value
    from {{ ref('netwake__notification_credits') }}
    where actor_id is not null and downstream_sessions != 0
    union all
    select
        actor_id,
        -value as value
    from actor_daily
    where metric = 'downstream_sessions'
),

by_metric as (
    select
        metric,
        value
    from {{ ref('netwake__action_credits') }}
    union all
    select
        metric,
        value
    from {{ ref('int_netwake__actor_credits') }}
    where action_id is null and {{ netwake_is_reported('sent_at') }}
    union all
    select
        metric,
        -value as value
    from actor_daily
)

select
    'actor ' || cast(actor_id as string) as total,
    sum(value) as difference
from by_actor
group by actor_id
having abs(sum(value)) > 1e-9 * sum(abs(value))
union all
select
    metric as total,
    sum(value) as difference
from by_metric
group by metric
having abs(sum(value)) > 1e-9 * (1 + sum(abs(value)))
