-- One row per input: the declaration and this run's settings, for the model that finds the files.
{{ netwake_check_settings() }}

{%- set arguments = invocation_args_dict %}
{%- set target_dir = arguments.get('target_path') or 'target' %}
{%- set work_dirs = [var('netwake_work_dir')] if var('netwake_work_dir', '')
    else [arguments.get('project_dir') or '.', target_dir] %}

with inputs as (
    {% for input, declaration in netwake_inputs().items() %}
        select
            '{{ input }}' as input,
            '{{ netwake_input_source(input) }}' as source,
            '{{ netwake_column_types(input) | join(" ") }}' as column_names,
            {{ 'true' if declaration.others else 'false' }} as has_others
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    *,
    {{ netwake_literal(netwake_name_filler()) }} as name_filler,
    {{ netwake_literal(var('netwake_data_dir', '') or '') }} as data_dir,
    {{ netwake_literal(var('netwake_export_dir', '') or '') }} as export_dir,
    {{ netwake_literal(tojson(work_dirs)) }} as work_dirs,
    {{ netwake_literal(target.get('path', target.get('warehouse', ''))) }} as database_path,
    {{ netwake_literal(this) }} as own_table,
    '{{ invocation_id }}' as run_id
from inputs
