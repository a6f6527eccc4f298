-- One row per planned experiment and variant: what it was given. The first three columns are
-- those of the variants input.

with arms as (
    select * from {{ ref('int_netwake__planned_arms') }}
),

summary as (
    select * from {{ ref('netwake__cluster_summary') }}
),

assigned as (
    select
        experiment_id,
        variant,
        count(*) as members,
        count(distinct cluster_id) as clusters,
        count(cluster_id) as members_in_clusters
    from {{ ref('netwake__cluster_assignments') }}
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
        when assigned.clusters < 10 then 'few_clusters'
        else 'ok'
    end as status
from arms
cross join summary
left join assigned
    on arms.experiment_id = assigned.experiment_id and arms.variant = assigned.variant
