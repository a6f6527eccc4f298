{#- A hub's pairs number sessions times notifications, and written out they could fill any disk. -#}
{% macro netwake_check_exported_pairs() %}
    {%- set pairs, rows = run_query('select coalesce(sum(notification_count), 0), count(*) from '
        ~ ref('int_netwake__session_shares'))[0] | map('int') -%}
    {%- if pairs > var('netwake_max_export_pairs', 200000000) | int and pairs > 50 * rows -%}
        {%- do exceptions.raise_compiler_error(
            'netwake__session_credits has ' ~ '{:,}'.format(pairs) ~ ' pairs of session and'
            ~ ' notification, so it was not exported. Run with --exclude netwake__session_credits,'
            ~ ' or raise netwake_max_export_pairs.') -%}
    {%- endif -%}
{% endmacro %}
