-- One row per day and notification product or event name.

select
    'notification' as source,
    coalesce(product, 'other') as name,
    cast(sent_at as date) as log_date,
    count(*) as row_count
from {{ ref('stg_netwake__notifications') }}
group by coalesce(product, 'other'), cast(sent_at as date)
union all
select
    'event' as source,
    event_name as name,
    cast(occurred_at as date) as log_date,
    count(*) as row_count
from {{ ref('stg_netwake__events') }}
group by event_name, cast(occurred_at as date)
