{#- A retention setting, with its default, refused outside its range. -#}
{% macro netwake_retention_setting(name) %}
    {%- set default, low, high = {
        'netwake_retention_weeks': (12, 1, 52),
        'netwake_retention_sample': (100000, 1, 1000000),
        'netwake_slots': (5, 1, 10000),
        'netwake_alpha': (0.5, 0, 1000),
    }[name] -%}
    {%- set value = var(name, default) | float(-1) -%}
    {%- set is_whole = default is integer -%}
    {%- if not low <= value <= high or (is_whole and value % 1) -%}
        {%- do exceptions.raise_compiler_error(
            name ~ " is '" ~ var(name) ~ "'. Set it to a " ~ ('whole ' if is_whole else '')
            ~ 'number from ' ~ low ~ ' to ' ~ high ~ '.') -%}
    {%- endif -%}
    {{ return(value | int if is_whole else value) }}
{% endmacro %}
