-- One row per recommendation set, with the graph among its candidates when it was shown.

with sets as (
    select * from {{ ref('int_netwake__shown_sets') }}
),

shapes as (
    select * from {{ ref('int_netwake__set_shapes') }}
),

graph as (
    select
        count(*) > 0 as has_edges,
        count(connected_at) + count(disconnected_at) > 0 as has_times,
        case when count(connected_at) = count(*) then min(connected_at) end as began_at
    from {{ ref('stg_netwake__connections') }}
),

measured as (
    select
        sets.*,
        cast(sets.set_size as double) as n,
        sets.set_size - coalesce(shapes.forest_edges, 0) as components,
        coalesce(shapes.triangles, 0) as triangles,
        2e0 * coalesce(shapes.edges, 0) / sets.set_size as mean_degree
    from sets
    left join shapes on sets.set_id = shapes.set_id
),

-- Each runs from 0 for a clique to 1 for strangers, and is NULL where the size leaves no choice.
scaled as (
    select
        *,
        (components - 1) / nullif(n - 1, 0) as by_components,
        1 - 6e0 * triangles / nullif(n * (n - 1) * (n - 2), 0) as by_triangles,
        1 - mean_degree / nullif(n - 1, 0) as by_degree
    from measured
)

select
    scaled.set_id,
    scaled.member_id,
    scaled.source,
    scaled.shown_at,
    scaled.set_size,
    scaled.components,
    scaled.triangles,
    scaled.mean_degree,
    coalesce(
        (scaled.by_components + scaled.by_triangles + scaled.by_degree) / 3,
        (scaled.by_components + scaled.by_degree) / 2
    ) as aggregate,
    scaled.invitations,
    scaled.invitations / scaled.n as invitation_rate,
    case
        when scaled.has_several_members then 'several_members'
        when scaled.set_size = 1 then 'one_candidate'
        when not graph.has_edges or scaled.shown_at <= graph.began_at then 'no_graph'
        when scaled.shown_at is null and graph.has_times then 'time_unknown'
        else 'ok'
    end as status
from scaled
cross join graph
