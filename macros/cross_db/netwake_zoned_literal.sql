{#- A UTC datetime, to compare with a column that has a zone. -#}
{% macro netwake_zoned_literal(time) -%}
    {{ return(adapter.dispatch('netwake_zoned_literal', 'netwake')(time)) }}
{%- endmacro %}

{% macro default__netwake_zoned_literal(time) -%}
    timestamptz '{{ time }}+00:00'
{%- endmacro %}

{% macro spark__netwake_zoned_literal(time) -%}
    timestamp '{{ time }}+00:00'
{%- endmacro %}
