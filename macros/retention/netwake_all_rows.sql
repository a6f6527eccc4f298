{#- A small table's rows while a model compiles; none before that table is built. -#}
{% macro netwake_all_rows(relation) %}
    {%- if not execute or load_cached_relation(relation) is none -%}
        {{ return([]) }}
    {%- endif -%}
    {#- A query takes Spark a second, so the answer is kept in `graph`, which lasts a run. -#}
    {%- set answers = graph.setdefault('netwake_' ~ invocation_id, {}) -%}
    {%- if relation | string not in answers -%}
        {%- do answers.update({relation | string: run_query('select * from ' ~ relation) | list}) -%}
    {%- endif -%}
    {{ return(answers[relation | string]) }}
{% endmacro %}
