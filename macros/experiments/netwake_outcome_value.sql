{#- A ready value under a metric's aggregation. NULL, which is not measured, stays NULL. -#}
{% macro netwake_outcome_value(value, aggregation) -%}
    case when {{ aggregation }} = 'sum' then {{ value }} else cast({{ value }} <> 0 as double) end
{%- endmacro %}
