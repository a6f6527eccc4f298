-- One row per action and metric. Every action has a downstream_sessions row, also at 0.

with notifications as (
    select * from {{ ref('stg_netwake__notifications') }}
    where
        action_id is not null
        and actor_id != recipient_id
        and {{ netwake_is_reported('sent_at') }}
),

credits as (
    select * from {{ ref('int_netwake__actor_credits') }}
    where action_id is not null and {{ netwake_is_reported('sent_at') }}
),

actions as (
    select
        action_id,
        case when min(actor_id) = max(actor_id) then min(actor_id) end as actor_id,
        min(sent_at) as first_sent_at,
        max(sent_at) as last_sent_at
    from notifications
    group by action_id
),

credits_and_zeros as (
    select
        action_id,
        metric,
        value
    from credits
    union all
    select
        action_id,
        'downstream_sessions' as metric,
        0e0 as value
    from actions
),

totals as (
    select
        action_id,
        metric,
        sum(value) as value
    from credits_and_zeros
    group by action_id, metric
)

select
    totals.action_id,
    totals.metric,
    actions.actor_id,
    totals.value,
    {{ netwake_is_credited('totals.metric', 'actions.first_sent_at', 'actions.last_sent_at') }}
        as is_complete
from totals
inner join actions on totals.action_id = actions.action_id
