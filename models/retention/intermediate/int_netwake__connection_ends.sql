-- Two rows per spell of a connection, one for each of its members.

{{ config(materialized='view') }}

{%- for one, other in (('member_id', 'other_member_id'), ('other_member_id', 'member_id')) %}
    select
        connections.{{ one }} as member_id,
        connections.{{ other }} as other_member_id,
        connections.connected_at,
        connections.disconnected_at
    from {{ ref('stg_netwake__connections') }} as connections
    {{ 'union all' if loop.first }}
{%- endfor %}
