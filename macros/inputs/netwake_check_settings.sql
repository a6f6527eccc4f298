{#- Stops on a setting that cannot be right, before anything is read. -#}
{% macro netwake_check_settings() %}
    {%- for name, choices in {
        'netwake_id_type': ['string', 'bigint'],
        'netwake_date_order': ['dmy', 'mdy', 'ymd'],
        'netwake_decimal_mark': ['.', ','],
    }.items() if var(name, choices[0]) not in choices -%}
        {%- do exceptions.raise_compiler_error(
            name ~ " is '" ~ var(name) ~ "'. Set it to '" ~ choices | join("' or '") ~ "'.") -%}
    {%- endfor -%}
    {%- for name, (low, high) in {
        'netwake_max_bad_share': (0, 1),
        'netwake_badge_window_hours': (0, 8760),
    }.items() if not low <= var(name) | float(-1) <= high -%}
        {%- do exceptions.raise_compiler_error(
            name ~ " is '" ~ var(name) ~ "'. Set it to a number from " ~ low ~ ' to ' ~ high ~ '.') -%}
    {%- endfor -%}
    {%- if netwake.netwake_names_var('netwake_segment_by') | length > 20 -%}
        {%- do exceptions.raise_compiler_error(
            'netwake_segment_by lists more than 20 attributes, which is the limit.') -%}
    {%- endif -%}
    {%- do netwake.netwake_bounds() -%}
    {%- if execute and netwake.netwake_is_building() -%}
        {%- do netwake.netwake_protect_results() -%}
    {%- endif -%}
{% endmacro %}

{#- Forgotten vars must not replace a user's results, with the demo or with empty tables. -#}
{% macro netwake_protect_results() %}
    {%- set sources = [] -%}
    {%- for input in netwake.netwake_inputs() -%}
        {%- do sources.append(netwake.netwake_input_source(input)) -%}
    {%- endfor -%}
    {%- set last_gate = adapter.get_relation(this.database, this.schema, 'int_netwake__input_checks') -%}
    {%- set is_asked = 'demo' in sources and var.has_var('netwake_demo') -%}
    {%- if last_gate and not is_asked and 'ref' not in sources and 'files' not in sources
        and run_query("select 1 from " ~ last_gate ~ " where source in ('ref', 'files')") | length -%}
        {%- do exceptions.raise_compiler_error(
            'This database holds results from your own data, and this run names no data. Pass'
            ~ " --vars '{netwake_data_dir: DIR}' again. To replace the results with the demo, pass"
            ~ " --vars '{netwake_demo: true}'.") -%}
    {%- endif -%}
{% endmacro %}
