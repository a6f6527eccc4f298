-- One row per actor, day of action, product and metric that earned credit.

with run_window as (
    select * from {{ ref('int_netwake__run_window') }}
),

credits as (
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
    daily.actor_id,
    daily.action_date,
    daily.product,
    daily.metric,
    daily.value,
    cast(daily.action_date + 1 as timestamp) + {{ netwake_badge_window() }}
    <= run_window.as_of as is_complete
from daily
cross join run_window
