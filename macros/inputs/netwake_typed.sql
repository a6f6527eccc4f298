{#-
    Every row of an input inside the time bounds, typed. `issue` says why a row is set aside, with
    `issue_column` and `example`. An undeclared column comes as number_<n> and text_<n>, in the
    order of `others`. Returns {sql, others: [{name, is_category}]}; sql is none without parts.
-#}
{% macro netwake_typed(input) %}
    {%- set formats_table = ref('int_netwake__input_formats') -%}
    {%- set parts = netwake.netwake_input_parts(input) -%}
    {%- if not parts -%}
        {{ return({'sql': none, 'others': []}) }}
    {%- endif -%}
    {%- set formats = netwake.netwake_rows(formats_table, input) -%}

    {%- set categories = formats | selectattr('is_category') | map(attribute='column_name') | list
        + netwake.netwake_names_var('netwake_categorical') -%}
    {%- set others = [] -%}
    {%- for name in parts | map(attribute='others') | map('list') | sum(start=[]) | unique | sort -%}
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
        {%- do selects.append(netwake.netwake_typed_part(input, part, others, swapped)) -%}
    {%- endfor -%}
    {{ return({'sql': selects | join('\nunion all\n'), 'others': others}) }}
{% endmacro %}

{% macro netwake_typed_part(input, part, others, swapped) %}
    {%- set declaration = netwake.netwake_inputs()[input] -%}
    {%- set segment_by = netwake.netwake_names_var('netwake_segment_by') -%}
    {%- set fields = [] -%}
    {%- for name, type in netwake.netwake_column_types(input).items() -%}
        {%- do fields.append([name, name, type, part.columns.get(name)]) -%}
    {%- endfor -%}
    {%- for other in others -%}
        {%- set column = part.others.get(other.name) -%}
        {%- set has_text = other.is_category or other.name in segment_by -%}
        {%- do fields.append(['number_' ~ loop.index, other.name, 'number', not other.is_category and column]) -%}
        {%- do fields.append(['text_' ~ loop.index, other.name, 'label', has_text and column]) -%}
    {%- endfor -%}

    {#- Each check is [condition, issue, column, example]; the first that holds names the issue. -#}
    {%- set checks = [] -%}
    {%- for alias, name, type, column in fields if column -%}
        {%- set low, high = declaration.get('between', {}).get(alias, [none, none]) -%}
        {%- set words = declaration.get('one_of', {}).get(alias) -%}
        {%- set condition -%}
            has_{{ alias }} and ({{ alias }} is null
                {%- if low is not none %} or {{ alias }} < {{ low }}{% endif %}
                {%- if high is not none %} or {{ alias }} > {{ high }}{% endif %}
                {%- if words %} or {{ alias }} not in ('{{ words | join("', '") }}'){% endif -%}
            )
        {%- endset -%}
        {%- do checks.append([condition, 'unparsable_value', name, 'raw_' ~ alias]) -%}
    {%- endfor -%}
    {%- set row = "concat_ws(', ', raw_" ~ declaration.required | join(', raw_') ~ ')' -%}
    {%- for name in declaration.required -%}
        {%- do checks.append([name ~ ' is null', 'missing_value', name, row]) -%}
    {%- endfor -%}
    {%- if declaration.pair -%}
        {%- do checks.append([declaration.pair | join(' = '), 'self_loop', declaration.pair[1], row]) -%}
    {%- endif -%}
    {%- if declaration.span -%}
        {%- do checks.append([
            declaration.span | join(' > '), 'ends_before_start', declaration.span[1], row]) -%}
    {%- endif -%}

    {%- set time = part.columns.get(declaration.time) -%}
    {%- set is_native = time and time.family in ('time', 'zoned') %}
    select
        {{ fields | map('first') | join(', ') }},
        {%- for item in ('issue', 'issue_column', 'example') %}
            {%- set position = loop.index %}
            case
                {%- for check in checks %}
                    when {{ check[0] }} then {{
                        check[3] if item == 'example' else netwake.netwake_literal(check[position]) }}
                {%- endfor %}
            end as {{ item }}{{ ',' if not loop.last }}
        {%- endfor %}
    from (
        select
            {%- for alias, name, type, column in fields %}
                {%- if column %}
                    {{ netwake.netwake_read_value(column, type, name in swapped) }} as {{ alias }},
                    {{ netwake.netwake_is_given(column, type) }} as has_{{ alias }},
                    cast({{ column.sql }} as string) as raw_{{ alias }}
                {%- else %}
                    cast(null as {{ netwake.netwake_sql_type(type) }}) as {{ alias }}
                {%- endif %}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ part.relation }} as given
        {%- if is_native %}
            where {{ netwake.netwake_in_bounds(input, time.sql, time.family == 'zoned') }}
        {%- endif %}
    ) as parsed
    {%- if time and not is_native %}
        where {{ netwake.netwake_in_bounds(input, declaration.time) }}
    {%- endif %}
{% endmacro %}

{#- A text that only its column's other reading fits is not ambiguous, so it takes that one. -#}
{% macro netwake_read_value(column, type, is_swapped) -%}
    {%- set value = netwake.netwake_parse(column, type, is_swapped) -%}
    {%- if netwake.netwake_has_two_readings(column, type) -%}
        coalesce({{ value }}, {{ netwake.netwake_parse(column, type, not is_swapped) }})
    {%- else -%}
        {{ value }}
    {%- endif -%}
{%- endmacro %}

{% macro netwake_has_two_readings(column, type) %}
    {{ return(column.family == 'text' and type in ('time', 'date', 'number')) }}
{% endmacro %}

{#- A var that lists column names, in lower case; a single name needs no brackets. -#}
{% macro netwake_names_var(name) %}
    {%- set names = var(name) or [] -%}
    {{ return(([names] if names is string else names) | map('trim') | map('lower') | list) }}
{% endmacro %}
