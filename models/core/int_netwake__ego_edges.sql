-- One row per part and spell of a connection that the ego networks of the part's members may hold.
-- With a single part, these are all the connections and there is no `part` column.

{%- set is_cut = netwake_part_count() > 1 %}

{{ config(materialized='table' if is_cut else 'view') }}

with connections as (
    select
        member_id,
        other_member_id,
        connected_at,
        disconnected_at
    from {{ ref('stg_netwake__connections') }}
)

{% if is_cut %}
    -- A part reaches its own members and their connections, and needs an edge only if it reaches
    -- both ends. A hub adds one row a part here, where listing its pairs would square its degree.
    , reach as (
        {% for ego in ['member_id', 'other_member_id'] %}
            {% for reached in ['member_id', 'other_member_id'] %}
                select
                    {{ netwake_part(ego) }} as part,
                    {{ reached }} as member_id
                from connections
                {% if not loop.last %}union{% endif %}
            {% endfor %}
            {% if not loop.last %}union{% endif %}
        {% endfor %}
    )

    select
        reach.part,
        connections.*
    from connections
    inner join reach on connections.member_id = reach.member_id
    semi join reach as other_reach
        on reach.part = other_reach.part and connections.other_member_id = other_reach.member_id
{% else %}
    select * from connections
{% endif %}
