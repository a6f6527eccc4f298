-- One row per spell of a connection, between the numbers of int_netwake__nodes.

{{ config(materialized='view') }}

with connections as (
    select * from {{ ref('stg_netwake__connections') }}
),

nodes as (
    select * from {{ ref('int_netwake__nodes') }}
)

-- Every end has a node. Left joins spare the engine its filters for rows that do not match.
select
    nodes.node,
    others.node as other_node,
    connections.connected_at,
    connections.disconnected_at
from connections
left join nodes on connections.member_id = nodes.member_id
left join nodes as others on connections.other_member_id = others.member_id
