-- One row per member, with a small integer for graph work. It differs by engine, so no output may
-- depend on it. A member's part is their node modulo the number of parts.

{%- set parts = netwake_part_count() %}

with members as (
    select
        member_id,
        {{ netwake_part('member_id') }} as part
    from {{ ref('int_netwake__members') }}
)

select
    member_id,
    part,
    cast(
        {% if parts == 1 %}
            row_number() over (order by member_id) - 1
        {% else %}
            (row_number() over (partition by part order by member_id) - 1) * {{ parts }} + part
        {% endif %}
        as int
    ) as node
from members
