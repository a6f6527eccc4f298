-- One row per planned experiment and variant: what it was given. The first three columns are
-- those of the variants input.

with arms as (
    select * from {{ ref('int_netwake__planned_arms') }}
),

summary as (
    select * from {{ ref('netwake__cluster_summary') }}
),

by_cluster as (
    select
        experiment_id,
        variant,
        cluster_id,
        count(*) as members,
        count(cluster_id) as members_whole
    from {{ ref('netwake__cluster_assignments') }}
    group by experiment_id, variant, cluster_id
),

-- Kish's effective count: lone members beside a few large clusters add almost nothing to a test.
assigned as (
    select
        experiment_id,
        variant,
        cast(sum(members) as bigint) as members,
        count(cluster_id) as clusters,
        cast(sum(members_whole) as bigint) as members_in_clusters,
        power(sum(members_whole), 2) / nullif(sum(power(members_whole, 2)), 0) as effective_clusters
    from by_cluster
    group by experiment_id, variant
)

select
    arms.experiment_id,
    arms.variant,
    arms.expected_share,
    arms.design,
    coalesce(assigned.members, 0) as members,
    coalesce(assigned.clusters, 0) as clusters,
    coalesce(assigned.members_in_clusters, 0) as members_in_clusters,
    case
        when summary.status = 'no_graph' then 'no_graph'
        when coalesce(assigned.clusters, 0) < 2 then 'too_few_clusters'
        when assigned.effective_clusters < 10 then 'few_clusters'
        else 'ok'
    end as status
from arms
cross join summary
left join assigned
    on arms.experiment_id = assigned.experiment_id and arms.variant = assigned.variant
