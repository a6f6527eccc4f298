{#- One part's rows for netwake_typed. `swapped` names the columns that take their second reading. -#}
{% macro netwake_typed_part(input, part, others, swapped, is_bounded=true) %}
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
            ({{ alias }} is null
                {%- if low is not none %} or {{ alias }} < {{ low }}{% endif %}
                {%- if high is not none %} or {{ alias }} > {{ high }}{% endif %}
                {%- if words %} or {{ alias }} not in ('{{ words | join("', '") }}'){% endif -%}
            ) and {{ netwake.netwake_is_given(column, type) }}
        {%- endset -%}
        {%- do checks.append([condition, 'unparsable_value', name, netwake.netwake_text(column)]) -%}
    {%- endfor -%}
    {%- set row = "concat_ws(', ', " ~ declaration.required | join(', ') ~ ')' -%}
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

    {%- set time = is_bounded and part.columns.get(declaration.time) -%}
    {%- set is_native = time and time.family in ('time', 'zoned') %}
    select
        {{ fields | map('first') | join(', ') }},
        {%- for item in ('issue', 'issue_column', 'example') %}
            {%- set position = loop.index %}
            case when failed_check > 0 then case failed_check
                {%- for check in checks %}
                    when {{ loop.index }} then {{
                        check[3] if item == 'example' else netwake.netwake_literal(check[position]) }}
                {%- endfor %}
            end end as {{ item }}{{ ',' if not loop.last }}
        {%- endfor %}
    from (
        select
            *,
            case
                {%- for check in checks %}
                    when {{ check[0] }} then {{ loop.index }}
                {%- endfor %}
            end as failed_check
        from (
            select
                {%- for alias, name, type, column in fields %}
                    {{ netwake.netwake_read_value(column, type, name in swapped) if column
                        else 'cast(null as ' ~ netwake.netwake_sql_type(type) ~ ')' }} as {{ alias }},
                {%- endfor %}
                given.*
            from {{ part.relation }} as given
            {%- if is_native %}
                where {{ netwake.netwake_in_bounds(input, time.sql, time.family == 'zoned') }}
            {%- endif %}
        ) as parsed
        {%- if time and not is_native %}
            where {{ netwake.netwake_in_bounds(input, declaration.time) }}
        {%- endif %}
    ) as checked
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
