-- One row per input: the declaration and this run's settings, for the model that finds the files.
{{ netwake_check_settings() }}

{%- set arguments = invocation_args_dict %}
{%- set target_dir = arguments.get('target_path') or 'target' %}
{%- set work_dirs = [var('netwake_work_dir')] if var('netwake_work_dir', '')
    else [arguments.get('project_dir') or '.', target_dir] %}
{#- A folder for each database, so that two runs never read each other's files. #}
{%- set database_key = local_md5(target.get('path', target.get('warehouse', '')) ~ this) %}
{%- set work_dirs = work_dirs + ['netwake_inputs', database_key] %}

{% for input, declaration in netwake_inputs().items() %}
    select
        '{{ input }}' as input,
        '{{ netwake_input_source(input) }}' as source,
        '{{ netwake_column_types(input) | join(" ") }}' as column_names,
        {{ 'true' if declaration.others else 'false' }} as has_others,
        {{ netwake_literal(var('netwake_data_dir', '') or '') }} as data_dir,
        {{ netwake_literal(var('netwake_export_dir', '') or '') }} as export_dir,
        {{ netwake_literal(tojson(work_dirs)) }} as work_dirs,
        '{{ invocation_id }}' as run_id
    {% if not loop.last %}union all{% endif %}
{% endfor %}
