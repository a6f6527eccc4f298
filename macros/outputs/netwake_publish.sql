{#- After an output is built: stamps it with its run, and exports it where netwake_export_dir is set. -#}
{% macro netwake_publish() %}
    {%- if execute and model.name.startswith('netwake__') -%}
        {%- set stamp = 'Built by run ' ~ invocation_id ~ ', started at '
            ~ run_started_at.strftime('%Y-%m-%d %H:%M:%S') ~ ' UTC.' -%}
        {%- set folder = var('netwake_export_dir', '') -%}
        {{ return(adapter.dispatch('netwake_publish', 'netwake')(
            'view' if config.get('materialized') == 'view' else 'table',
            (model.description | trim ~ ' ' ~ stamp) | trim,
            folder and folder ~ '/' ~ model.name ~ '.parquet',
        )) }}
    {%- endif -%}
{% endmacro %}

{#- DuckDB writes tmp_<name> and renames it, so a reader never sees half a file. -#}
{% macro default__netwake_publish(kind, comment, path) %}
    comment on {{ kind }} {{ this }} is {{ netwake.netwake_literal(comment) }};
    {%- if path %}
        copy (select * from {{ this }}) to {{ netwake.netwake_literal(path) }} (
            format parquet,
            use_tmp_file true,
            kv_metadata {comment: {{ netwake.netwake_literal(comment) }} }
        );
    {%- endif %}
{% endmacro %}

{% macro spark__netwake_publish(kind, comment, path) %}
    {%- if path -%}
        {%- do adapter.export(this, path, comment) -%}
    {%- endif %}
    alter {{ kind }} {{ this }} set tblproperties ('netwake.comment' = {{ netwake.netwake_literal(comment) }})
{% endmacro %}
