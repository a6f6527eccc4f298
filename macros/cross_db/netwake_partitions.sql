{#- Into how many groups to cut work for a Python model: one where all runs in one process. -#}
{% macro netwake_partitions() -%}
    {{ return(adapter.dispatch('netwake_partitions', 'netwake')()) }}
{%- endmacro %}

{% macro default__netwake_partitions() -%}
    {{ return(1) }}
{%- endmacro %}

{% macro spark__netwake_partitions() -%}
    {{ return(var('netwake_spark_partitions', 4) | int) }}
{%- endmacro %}
