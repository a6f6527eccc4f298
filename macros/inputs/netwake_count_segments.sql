{#- Rows to union in: each category of netwake_segment_by, with its number of values. -#}
{% macro netwake_count_segments() %}
    {%- set typed = netwake.netwake_typed('members') -%}
    {%- set segment_by = netwake.netwake_names_var('netwake_segment_by') -%}
    {%- for other in typed.others -%}
        {%- if other.is_category and other.name in segment_by %}
            union all
            select {{ netwake.netwake_literal(other.name) }}, count(distinct text_{{ loop.index }})
            from ({{ typed.sql }}) as typed
        {%- endif -%}
    {%- endfor -%}
{% endmacro %}
