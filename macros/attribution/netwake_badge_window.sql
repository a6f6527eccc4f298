{#- netwake_badge_window_hours as a SQL interval. -#}
{% macro netwake_badge_window() -%}
    interval {{ netwake.netwake_badge_window_seconds() }} second
{%- endmacro %}

{% macro netwake_badge_window_seconds() %}
    {{ return((var('netwake_badge_window_hours') | float * 3600) | round | int) }}
{% endmacro %}
