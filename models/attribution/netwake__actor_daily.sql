-- One row per actor, day of action, product and metric that earned credit.

with credits as (
    select * from {{ ref('int_netwake__actor_credits') }}
    where {{ netwake_is_reported('sent_at') }}
),

daily as (
    select
        actor_id,
        cast(sent_at as date) as action_date,
        product,
        metric,
        sum(value) as value
    from credits
    group by all
)

select
    actor_id,
    action_date,
    product,
    metric,
    value,
    {{ netwake_is_credited(
        'metric', 'cast(action_date as timestamp)', 'cast(action_date + 1 as timestamp)'
    ) }} as is_complete
from daily
