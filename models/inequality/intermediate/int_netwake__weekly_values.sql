-- One row per dated metric that has an index, week and member with any of it.

with terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
    where not is_ratio and aggregation <> 'any'
),

activity as (
    select * from {{ ref('int_netwake__metric_activity') }}
)

select
    activity.series,
    cast(date_trunc('week', activity.occurred_at) as date) as week,
    activity.member_id,
    sum(activity.value) as value
from activity
inner join terms on activity.series = terms.series
where {{ netwake_is_reported('activity.occurred_at') }}
group by all
