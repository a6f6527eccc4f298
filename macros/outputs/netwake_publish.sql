{#- After an output is built: stamps it with its run, and exports it where netwake_export_dir is set. -#}
{% macro netwake_publish() %}
    {%- if execute and model.name.startswith('netwake__') -%}
        {%- set folder = var('netwake_export_dir', '') -%}
        {%- if folder and model.name == 'netwake__session_credits' -%}
            {%- do netwake.netwake_check_exported_pairs() -%}
        {%- endif -%}
        {{ return(netwake.netwake_stamp(model, this, folder and folder ~ '/' ~ model.name ~ '.parquet')) }}
    {%- elif execute and model.name == 'int_netwake__session_shares' -%}
        {#- The view over this table has new rows from now on, even if the run goes no further. -#}
        {%- set view = graph.nodes.get('model.netwake.netwake__session_credits') -%}
        {%- set relation = view and adapter.get_relation(view.database, view.schema, view.alias) -%}
        {%- if relation and relation.is_view -%}
            {{ return(netwake.netwake_stamp(view, relation, none)) }}
        {%- endif -%}
    {%- endif -%}
{% endmacro %}

{% macro netwake_stamp(node, relation, export_path) %}
    {%- set stamp = 'Built by run ' ~ invocation_id ~ ', started at '
        ~ run_started_at.strftime('%Y-%m-%d %H:%M:%S') ~ ' UTC.' -%}
    {{ return(adapter.dispatch('netwake_stamp', 'netwake')(
        'view' if node.config.materialized == 'view' else 'table',
        relation,
        (node.description | trim ~ ' ' ~ stamp) | trim,
        export_path,
    )) }}
{% endmacro %}

{#- DuckDB locks tmp_<name>, writes it and renames it, so a reader never sees half a file. -#}
{% macro default__netwake_stamp(kind, relation, comment, path) %}
    comment on {{ kind }} {{ relation }} is {{ netwake.netwake_literal(comment) }};
    {%- if path %}
        copy (select * from {{ relation }}) to {{ netwake.netwake_literal(path) }} (
            format parquet,
            use_tmp_file true,
            kv_metadata {comment: {{ netwake.netwake_literal(comment) }} }
        );
    {%- endif %}
{% endmacro %}

{#- Spark has no transaction, so the stamp must not wait for an export that may fail. -#}
{% macro spark__netwake_stamp(kind, relation, comment, path) %}
    {%- call statement() -%}
        alter {{ kind }} {{ relation }}
        set tblproperties ('netwake.comment' = {{ netwake.netwake_literal(comment) }})
    {%- endcall -%}
    {%- if path -%}
        {%- do adapter.export(relation, path, comment) -%}
    {%- endif -%}
{% endmacro %}
