-- One row per metric that is a plain mean and measured member of a cluster: the last 14 days of
-- its logs, or the outcome that belongs to no experiment.

{{ config(materialized='view', tags='fit') }}

with terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
    where not is_ratio and problem is null
),

clusters as (
    select * from {{ ref('netwake__graph_clusters') }}
),

outcomes as (
    select * from {{ ref('stg_netwake__outcomes') }}
    where experiment_id is null and number_value is not null
),

activity as (
    select * from {{ ref('int_netwake__metric_activity') }}
),

logs as (
    select * from {{ ref('int_netwake__metric_logs') }}
),

streams as (
    select
        terms.stream,
        min(logs.last_covered_at) as last_covered_at
    from terms
    inner join logs on terms.metric = logs.metric
    group by terms.stream
),

recent as (
    select
        activity.stream,
        activity.member_id,
        sum(activity.value) as value
    from activity
    inner join streams on activity.stream = streams.stream
    where
        activity.occurred_at > streams.last_covered_at - interval 14 day
        and activity.occurred_at <= streams.last_covered_at
    group by activity.stream, activity.member_id
)

select
    terms.metric,
    clusters.cluster_id,
    case
        when recent.value is null then 0e0
        when terms.aggregation = 'any' then 1e0
        else recent.value
    end as value
from clusters
cross join terms
left join recent on terms.stream = recent.stream and clusters.member_id = recent.member_id
where terms.source <> 'outcomes' and terms.wait_days = 0
union all
select
    terms.metric,
    clusters.cluster_id,
    {{ netwake_outcome_value('outcomes.number_value', 'terms.aggregation') }} as value
from outcomes
inner join terms on outcomes.name = terms.name and terms.source = 'outcomes'
inner join clusters on outcomes.member_id = clusters.member_id
