-- One row per stream of a metric that has an index, week and member with any of it.

with streams as (
    select distinct stream from {{ ref('int_netwake__metric_terms') }}
    where not is_ratio and aggregation <> 'any'
),

activity as (
    select * from {{ ref('int_netwake__metric_activity') }}
)

select
    activity.stream,
    cast(date_trunc('week', activity.occurred_at) as date) as week,
    activity.member_id,
    sum(activity.value) as value
from activity
inner join streams on activity.stream = streams.stream
where {{ netwake_is_reported('activity.occurred_at') }}
group by all
