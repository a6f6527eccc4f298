{#- Where an input comes from: 'ref' (its own var), 'files', 'demo' or 'none'. -#}
{% macro netwake_input_source(input) %}
    {%- set given = [] -%}
    {%- for name in netwake.netwake_inputs() if var.has_var('netwake_' ~ name) -%}
        {%- do given.append(name) -%}
    {%- endfor -%}
    {%- set has_data = given or var('netwake_data_dir', '') -%}
    {%- set is_demo = var('netwake_demo', project_name == 'netwake' and not has_data) -%}
    {%- if is_demo | string | lower == 'true' -%}
        {%- if has_data -%}
            {%- do exceptions.raise_compiler_error(
                'netwake_demo is true and your own data is named too. Give one or the other.') -%}
        {%- endif -%}
        {{ return('demo') }}
    {%- endif -%}
    {{ return('ref' if input in given else 'files' if var('netwake_data_dir', '') else 'none') }}
{% endmacro %}
