-- One row: how well the clusters hold the graph together.

with clusters as (
    select
        count(*) as members,
        sum(connections) as edge_ends,
        sum(connections_inside) as edge_ends_inside,
        count(*) filter (where connections > 0) as connected,
        sum(cast(connections_inside as double) / nullif(connections, 0)) as shares_inside
    from {{ ref('netwake__graph_clusters') }}
    group by cluster_id
),

totals as (
    select
        cast(coalesce(sum(members), 0) as bigint) as members,
        cast(coalesce(sum(members - connected), 0) as bigint) as members_without_connections,
        count(*) as clusters,
        power(sum(members), 2) / sum(power(members, 2)) as effective_clusters,
        max(members) as largest_cluster,
        cast(coalesce(sum(edge_ends), 0) / 2 as bigint) as edges,
        cast(sum(edge_ends_inside) as double) / sum(edge_ends) as inside_edge_share,
        sum(shares_inside) / sum(connected) as inside_member_share
    from clusters
)

select
    members,
    members_without_connections,
    clusters,
    effective_clusters,
    largest_cluster,
    edges,
    inside_edge_share,
    inside_member_share,
    case
        when edges = 0 then 'no_graph'
        when effective_clusters < 20 then 'few_clusters'
        else 'ok'
    end as status
from totals
