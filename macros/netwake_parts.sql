{#- Into how many parts the members are cut for graph work. -#}
{% macro netwake_part_count() -%}
    {%- set count = var('netwake_graph_partitions', netwake.netwake_partitions()) -%}
    {%- if not 1 <= count | int(0) <= 100000 -%}
        {%- do exceptions.raise_compiler_error(
            "netwake_graph_partitions is '" ~ count ~ "'. Set it to a number from 1 to 100000.") -%}
    {%- endif -%}
    {{ return(count | int) }}
{%- endmacro %}

{#- The part that an id belongs to. It differs by engine, so no output may depend on it. -#}
{% macro netwake_part(id) -%}
    cast(abs({{ netwake.netwake_hash([id]) }} % {{ netwake.netwake_part_count() }}) as int)
{%- endmacro %}
