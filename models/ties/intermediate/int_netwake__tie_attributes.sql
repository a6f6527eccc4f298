-- One row per member of period 1 and attribute that the regressions use.

with attributes as (
    select * from {{ ref('stg_netwake__member_attributes') }}
),

ties as (
    select * from {{ ref('netwake__ties') }}
    where period = 1 and context = 'all'
),

members as (
    select member_id from ties
    union
    select other_member_id as member_id from ties
)

select
    attributes.member_id,
    attributes.name,
    attributes.number_value,
    attributes.text_value,
    attributes.is_category
from attributes
inner join members on attributes.member_id = members.member_id
{% if var('netwake_tie_attributes', 'all') != 'all' -%}
    where attributes.name in (
        {% for name in netwake_names_var('netwake_tie_attributes') -%}
            {{ netwake_literal(name) }},
        {% endfor -%}
        null
    )
{%- endif %}
