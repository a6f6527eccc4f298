{#- A hub's pairs number sessions times notifications, and written out they could fill any disk. -#}
{% macro netwake_check_exported_pairs() %}
    {%- set limit = var('netwake_max_export_pairs', 200000000) | int -%}
    {%- set pairs = run_query(
        'select count(*) from (select 1 from ' ~ this ~ ' limit ' ~ (limit + 1) ~ ') as pairs')[0][0] -%}
    {%- if pairs > limit -%}
        {%- do exceptions.raise_compiler_error(
            'netwake__session_credits has over ' ~ '{:,}'.format(limit) ~ ' pairs of session and'
            ~ ' notification, so it was not exported. Run with --exclude netwake__session_credits,'
            ~ ' or raise netwake_max_export_pairs.') -%}
    {%- endif -%}
{% endmacro %}
