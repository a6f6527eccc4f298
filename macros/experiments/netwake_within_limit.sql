{#- `value`, unless `count` is over the limit: then the query stops, and says what to do. -#}
{% macro netwake_within_limit(value, count, limit, things, remedy) -%}
    {%- set message -%}
        concat(
            'netwake found ', cast({{ count }} as string),
            ' {{ things }}, and its limit is {{ "{:,}".format(limit) }}. {{ remedy }}'
        )
    {%- endset -%}
    case when {{ count }} > {{ limit }} then {{ netwake.netwake_raise(message) }} else {{ value }} end
{%- endmacro %}
