-- The whole site's activity in the experiments' periods, for the metrics that have an index. In one
-- process all periods share these rows; on a cluster each gets one row per stream and member.

{{ config(materialized='view') }}

with streams as (
    select distinct stream from {{ ref('int_netwake__metric_terms') }}
    where not is_ratio and aggregation <> 'any'
),

activity as (
    select * from {{ ref('int_netwake__metric_activity') }}
),

periods as (
    select distinct
        period,
        coalesce(started_at, timestamp '0001-01-02 00:00:00') as started_at,
        coalesce(ended_at, timestamp '9999-12-31 00:00:00') as ended_at
    from {{ ref('int_netwake__site_arms') }}
)

{% if netwake_partitions() == 1 %}
    select
        activity.stream,
        activity.member_id,
        activity.occurred_at,
        activity.value
    from activity
    inner join streams on activity.stream = streams.stream
    where
        activity.occurred_at >= (select min(periods.started_at) from periods)
        and activity.occurred_at < (select max(periods.ended_at) from periods)
{% else %}
    select
        periods.period,
        activity.stream,
        activity.member_id,
        min(activity.occurred_at) as occurred_at,
        sum(activity.value) as value
    from activity
    inner join streams on activity.stream = streams.stream
    cross join periods
    where activity.occurred_at >= periods.started_at and activity.occurred_at < periods.ended_at
    group by periods.period, activity.stream, activity.member_id
{% endif %}
