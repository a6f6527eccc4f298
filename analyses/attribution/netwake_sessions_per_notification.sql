-- Which channel works best for each product, and does the badge window hold its responses?

with yields as (
    select
        product,
        channel,
        count(*) as notifications,
        avg(downstream_sessions) as sessions_per_notification
    from {{ ref('netwake__notification_credits') }}
    group by product, channel
)

select
    yields.*,
    responses.p95_hours,
    responses.share_in_window
from yields
left join {{ ref('netwake__response_times') }} as responses
    on yields.channel = responses.channel and yields.product is not distinct from responses.product
order by yields.product asc, yields.sessions_per_notification desc
