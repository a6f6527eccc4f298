-- Two rows per spell of a connection, one for each of its members.

{{ config(materialized='view') }}

{%- set connections = ref('stg_netwake__connections') %}

select
    member_id,
    other_member_id,
    connected_at,
    disconnected_at
from {{ connections }}
union all
select
    connections.other_member_id as member_id,
    connections.member_id as other_member_id,
    connections.connected_at,
    connections.disconnected_at
from {{ connections }} as connections
