{#- Stops where a var lists a column that its inputs lack, since a typing slip would go unseen. -#}
{% macro netwake_check_listed_columns(setting, inputs) %}
    {%- set parts = [] -%}
    {%- for input in inputs if netwake.netwake_names_var(setting) -%}
        {%- do parts.extend(netwake.netwake_input_parts(input)) -%}
    {%- endfor -%}
    {%- set names = netwake.netwake_other_names(parts) -%}
    {%- for name in netwake.netwake_names_var(setting) if parts and name not in names -%}
        {%- do exceptions.raise_compiler_error(
            setting ~ ' lists ' ~ name ~ ', which is no column of the input ' ~ inputs | join(' or ')
            ~ '. Its attributes are: ' ~ (names | join(', ') | truncate(300) or 'none') ~ '.') -%}
    {%- endfor -%}
{% endmacro %}
