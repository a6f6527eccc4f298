{#-
    The reach of a range frame whose result is used only where a condition holds. DuckDB then skips
    the search for the frame's edge on all other rows; Spark takes constant frames only.
-#}
{% macro netwake_reach_where(condition, seconds) -%}
    {{ return(adapter.dispatch('netwake_reach_where', 'netwake')(condition, seconds)) }}
{%- endmacro %}

{% macro default__netwake_reach_where(condition, seconds) -%}
    interval (case when {{ condition }} then {{ seconds }} else 0 end) second
{%- endmacro %}

{% macro spark__netwake_reach_where(condition, seconds) -%}
    interval {{ seconds }} second
{%- endmacro %}
