{#- An input's rows in one of the gate's tables. -#}
{% macro netwake_rows(relation, input, columns='*') %}
    {{ return(netwake.netwake_all_rows(relation, columns) | selectattr('input', 'eq', input) | list) }}
{% endmacro %}

{#- A small table's distinct rows while a model compiles; none before that table is built. -#}
{% macro netwake_all_rows(relation, columns='*') %}
    {%- if not execute or load_cached_relation(relation) is none -%}
        {{ return([]) }}
    {%- endif -%}
    {#- Many models ask the same, and a query takes Spark a second. `graph` lasts a run. -#}
    {%- set sql = 'select distinct ' ~ columns ~ ' from ' ~ relation -%}
    {%- set answers = graph.setdefault('netwake_' ~ invocation_id, {}) -%}
    {%- if sql not in answers -%}
        {%- do answers.update({sql: run_query(sql) | list}) -%}
    {%- endif -%}
    {{ return(answers[sql]) }}
{% endmacro %}

{% macro netwake_is_building() %}
    {{ return(flags.WHICH in ('run', 'build', 'retry')) }}
{% endmacro %}
