{#-
    The reach of a range frame whose result is used only where a condition holds. DuckDB then skips
    the search for the frame's edge on all other rows; Spark takes constant frames only.
-#}
{% macro netwake_reach_where(condition, reach) -%}
    {{ return(adapter.dispatch('netwake_reach_where', 'netwake')(condition, reach)) }}
{%- endmacro %}

{% macro default__netwake_reach_where(condition, reach) -%}
    case when {{ condition }} then {{ reach }} else interval 0 second end
{%- endmacro %}

{% macro spark__netwake_reach_where(condition, reach) -%}
    {{ reach }}
{%- endmacro %}
