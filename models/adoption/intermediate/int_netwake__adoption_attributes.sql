-- One row per member and attribute that the adoption models use. Only these reach memory.

{{ config(materialized='view') }}

{%- set names = netwake_adoption_settings().attributes | map('lower') | list %}

select
    member_id,
    name,
    number_value,
    text_value,
    is_category
from {{ ref('stg_netwake__member_attributes') }}
{% if not names %}
    where false
{% elif '*' not in names %}
    where name in (
        {%- for name in names %}{{ netwake_literal(name) }}{{ ', ' if not loop.last }}{% endfor -%}
    )
{% endif %}
