{#- dbt-spark drops a table before it rebuilds it. This writes new files first, then swaps. -#}
{% materialization table, adapter='netwakespark', supported_languages=['sql', 'python'] %}
    {%- set relation = this.incorporate(type='table') -%}
    {%- set location = adapter.version_location(relation, invocation_id) -%}
    {{ run_hooks(pre_hooks) }}

    {%- call statement('main', language=model.language) -%}
{%- if model.language == 'python' -%}
{{ compiled_code }}
model(dbtObj(spark.table), spark).write.parquet({{ tojson(location) }}, mode="overwrite")
{%- else -%}
    {%- set is_enforced = config.get('contract').enforced -%}
    {{ get_assert_columns_equivalent(compiled_code) if is_enforced }}
    insert overwrite directory '{{ location | replace('\\', '\\\\') | replace("'", "\\'") }}'
    using parquet
    {{ get_select_subquery(compiled_code) if is_enforced else compiled_code }}
{%- endif -%}
    {%- endcall -%}

    {%- set comments = {} -%}
    {%- for name, column in model.columns.items() if config.persist_column_docs() -%}
        {%- do comments.update({name: column.description | trim}) -%}
    {%- endfor -%}
    {%- do adapter.publish(relation, location, comments) -%}
    {%- do apply_grants(relation, config.get('grants')) -%}
    {{ run_hooks(post_hooks) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}

{% macro netwakespark__get_binding_char() %}
    {{ return('?') }}
{% endmacro %}

{% macro netwakespark__file_format_clause() %}
    using parquet
{% endmacro %}
