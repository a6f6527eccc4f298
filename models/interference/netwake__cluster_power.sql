-- One row per metric: what randomizing by cluster costs, had an even A/A test of everyone run.

with by_cluster as (
    select
        metric,
        count(*) as members,
        avg(value) as cluster_mean,
        count(*) * var_pop(value) as squares_within,
        min(value) as smallest,
        max(value) as largest
    from {{ ref('int_netwake__recent_values') }}
    group by metric, cluster_id
),

-- Half a day's grace, since the data ends at its last row and not at midnight.
logs as (
    select
        metric,
        logs_from + interval 14 day > logs_until + interval 12 hour as is_short
    from {{ ref('int_netwake__metric_logs') }}
),

centred as (
    select
        *,
        sum(members * cluster_mean) over (partition by metric)
        / sum(members) over (partition by metric) as grand_mean
    from by_cluster
),

-- Variances of the mean of everyone. The difference between two halves has four times as much.
variances as (
    select
        metric,
        cast(sum(members) as bigint) as n,
        count(*) as clusters,
        min(grand_mean) as mean,
        case
            when count(*) < 4 then 'too_few_clusters'
            when min(smallest) = max(largest) then 'no_variance'
        end as obstacle,
        sum(squares_within + members * power(cluster_mean - grand_mean, 2))
        / sum(members) / nullif(sum(members) - 1, 0) as by_member,
        sum(power(members * (cluster_mean - grand_mean), 2))
        / power(sum(members), 2) * count(*) / nullif(count(*) - 1, 0) as by_cluster
    from centred
    group by metric
)

-- A true effect of 2.8 standard errors is found four times in five.
select
    variances.metric,
    variances.n as members,
    variances.clusters,
    variances.mean,
    case
        when variances.obstacle is null then variances.by_cluster / nullif(variances.by_member, 0)
    end as design_effect,
    case when variances.obstacle is null then 2.8e0 * sqrt(4 * variances.by_member) end
        as detectable_effect_by_member,
    case when variances.obstacle is null then 2.8e0 * sqrt(4 * variances.by_cluster) end
        as detectable_effect_by_cluster,
    coalesce(variances.obstacle, case when logs.is_short then 'partial_logs' else 'ok' end)
        as status
from variances
left join logs on variances.metric = logs.metric
