-- One row per channel and product: how long after a notification its sessions start.

with delays as (
    select
        channel,
        product,
        ({{ netwake_epoch_us('started_at') }} - {{ netwake_epoch_us('sent_at') }}) / 3.6e9 as hours,
        sent_at >= started_at - {{ netwake_badge_window() }} as is_in_window
    from {{ ref('int_netwake__response_delays') }}
)

select
    channel,
    product,
    count(*) as sessions,
    percentile_cont(0.5) within group (order by hours) as p50_hours,
    percentile_cont(0.9) within group (order by hours) as p90_hours,
    percentile_cont(0.95) within group (order by hours) as p95_hours,
    percentile_cont(0.99) within group (order by hours) as p99_hours,
    avg(case when is_in_window then 1e0 else 0e0 end) as share_in_window,
    cast({{ var('netwake_badge_window_hours') | float }} as double) as window_hours
from delays
group by channel, product
