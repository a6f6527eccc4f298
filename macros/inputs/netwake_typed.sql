{#-
    Every row of an input inside the time bounds, typed. `issue` says why a row is set aside, with
    `issue_column` and `example`. An undeclared column comes as number_<n> and text_<n>, in the
    order of `others`. Returns {sql, others: [{name, is_category}]}; sql is none without parts.
    Without `is_bounded`, the rows outside the bounds come too.
-#}
{% macro netwake_typed(input, is_bounded=true) %}
    {%- set formats_table = ref('int_netwake__input_formats') -%}
    {%- set parts = netwake.netwake_input_parts(input) -%}
    {%- if not parts -%}
        {{ return({'sql': none, 'others': []}) }}
    {%- endif -%}
    {%- set answers = netwake.netwake_answers() -%}
    {%- if ('typed', input, is_bounded) in answers -%}
        {{ return(answers['typed', input, is_bounded]) }}
    {%- endif -%}
    {%- set formats = netwake.netwake_rows(formats_table, input) -%}

    {%- set categories = formats | selectattr('is_category') | map(attribute='column_name') | list
        + netwake.netwake_names_var('netwake_categorical') -%}
    {%- set others = [] -%}
    {%- for name in netwake.netwake_other_names(parts) -%}
        {%- do others.append({
            'name': name,
            'is_category': netwake.netwake_inputs()[input].others == 'attribute'
                and name in categories,
        }) -%}
    {%- endfor -%}

    {%- set selects = [] -%}
    {%- for part in parts -%}
        {%- set swapped = formats | selectattr('part', 'eq', part.number) | selectattr('is_swapped')
            | map(attribute='column_name') | list -%}
        {%- do selects.append(netwake.netwake_typed_part(input, part, others, swapped, is_bounded)) -%}
    {%- endfor -%}
    {%- set typed = {'sql': selects | join('\nunion all\n'), 'others': others} -%}
    {%- do answers.update({('typed', input, is_bounded): typed}) -%}
    {{ return(typed) }}
{% endmacro %}
