{#- netwake_badge_window_hours as a SQL interval. -#}
{% macro netwake_badge_window() -%}
    interval {{ (var('netwake_badge_window_hours') | float * 3600) | round | int }} second
{%- endmacro %}
