{#- True, or an error where there are more connections than the var `name` allows. -#}
{% macro netwake_is_graph_small(name, default, bytes, remedy) -%}
    {%- set limit = var(name, default) -%}
    {%- if not limit | float(0) >= 1 -%}
        {%- do exceptions.raise_compiler_error(
            name ~ " is '" ~ limit ~ "'. Set it to a number of connections.") -%}
    {%- endif -%}
    {%- set limit = limit | float | int -%}
    (
        select case
            when count(*) <= {{ limit }} then true
            else {{ netwake.netwake_raise(netwake.netwake_literal(
                'The graph has over ' ~ limit ~ ' connections, and each takes about ' ~ bytes
                ~ ' bytes of memory. Raise ' ~ name ~ ', or ' ~ remedy ~ '.'
            )) }}
        end
        from {{ ref('stg_netwake__connections') }}
    )
{%- endmacro %}
