{#- An input's rows in one of the gate's tables; none before that table is built. -#}
{% macro netwake_rows(relation, input, columns='*') %}
    {%- if not execute or load_cached_relation(relation) is none -%}
        {{ return([]) }}
    {%- endif -%}
    {#- Every staging model asks the same, and a query takes Spark a second. `graph` lasts a run. -#}
    {%- set sql = 'select distinct ' ~ columns ~ ' from ' ~ relation -%}
    {%- set answers = graph.setdefault('netwake_' ~ invocation_id, {}) -%}
    {%- if sql not in answers -%}
        {%- do answers.update({sql: run_query(sql) | list}) -%}
    {%- endif -%}
    {{ return(answers[sql] | selectattr('input', 'eq', input) | list) }}
{% endmacro %}

{% macro netwake_is_building() %}
    {{ return(flags.WHICH in ('run', 'build', 'retry')) }}
{% endmacro %}
