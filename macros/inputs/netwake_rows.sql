{#- An input's rows in one of the gate's tables. -#}
{% macro netwake_rows(relation, input, columns='*') %}
    {{ return(netwake.netwake_all_rows(relation, columns) | selectattr('input', 'eq', input) | list) }}
{% endmacro %}

{#- A small table's distinct rows while a model compiles; none before that table is built. -#}
{% macro netwake_all_rows(relation, columns='*') %}
    {%- if not execute or load_cached_relation(relation) is none -%}
        {{ return([]) }}
    {%- endif -%}
    {%- set sql = 'select distinct ' ~ columns ~ ' from ' ~ relation -%}
    {%- set answers = netwake.netwake_answers() -%}
    {%- if sql not in answers -%}
        {%- do answers.update({sql: run_query(sql) | list}) -%}
    {%- endif -%}
    {{ return(answers[sql]) }}
{% endmacro %}

{#- Answers to keep for this run: many models ask the same, and a query takes Spark a second. -#}
{% macro netwake_answers() %}
    {{ return(graph.setdefault('netwake_' ~ invocation_id, {}) if execute else {}) }}
{% endmacro %}

{% macro netwake_is_building() %}
    {{ return(flags.WHICH in ('run', 'build', 'retry')) }}
{% endmacro %}
