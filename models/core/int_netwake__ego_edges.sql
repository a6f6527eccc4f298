-- One row per part and spell of a connection that the ego networks of the part's members may hold.
-- With a single part, these are all the connections and there is no `part` column.

{%- set parts = netwake_part_count() %}

{{ config(materialized='table' if parts > 1 else 'view') }}

with edges as (
    select * from {{ ref('int_netwake__edges') }}
),

nodes as (
    select * from {{ ref('int_netwake__nodes') }}
),

-- A part reaches its own members and their connections, and needs an edge only if it reaches both
-- ends. A hub adds one row a part here, where listing its pairs would square its degree.
reach as (  -- noqa: ST03
    select
        part,
        node
    from nodes
    union
    select
        other_node % {{ parts }} as part,
        node
    from edges
    union
    select
        node % {{ parts }} as part,
        other_node as node
    from edges
)

{% if parts == 1 %}
    select
        node,
        other_node,
        connected_at,
        disconnected_at
    from edges
    where {{ netwake_is_graph_small(
        'netwake_graph_max_edges', 150000000, 100, 'use Spark with many netwake_graph_partitions'
    ) }}
{% else %}
    select
        reach.part,
        edges.*
    from edges
    inner join reach on edges.node = reach.node
    semi join reach as other_reach
        on reach.part = other_reach.part and edges.other_node = other_reach.node
{% endif %}
