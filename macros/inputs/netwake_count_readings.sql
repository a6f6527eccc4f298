{#- Rows to union into int_netwake__input_formats: what each reading makes of a part's text. -#}
{% macro netwake_count_readings(input, part) %}
    {%- set fields = [] -%}
    {%- for name, type in netwake.netwake_column_types(input).items()
        if name in part.columns and netwake.netwake_has_two_readings(part.columns[name], type) -%}
        {%- do fields.append([name, type, part.columns[name]]) -%}
    {%- endfor -%}
    {%- set others = netwake.netwake_inputs()[input].others -%}
    {%- set categorical = netwake.netwake_names_var('netwake_categorical') -%}
    {%- for name, column in part.others.items()
        if column.family == 'text' and not (others == 'attribute' and name in categorical) -%}
        {%- do fields.append([name, others, column]) -%}
    {%- endfor -%}

    {%- for is_time in (true, false) -%}
        {%- set rows = [] -%}
        {%- for name, type, column in fields if (type in ('time', 'date')) == is_time -%}
            {%- do rows.append([
                netwake.netwake_literal(name), "'" ~ type ~ "'", netwake.netwake_text(column)]) -%}
        {%- endfor -%}
        {%- if rows %}
            {%- set type = 'time' if is_time else 'number' %}
            {%- set cell = {'sql': 'cell', 'family': 'text'} %}
            union all
            select
                '{{ input }}',
                {{ part.number }},
                {{ netwake.netwake_literal(part.origin) }},
                column_name,
                column_type,
                count(*),
                count(coalesce(first_reading, second_reading)),
                count(first_reading) filter (where second_reading is null),
                count(second_reading) filter (where first_reading is null),
                count(*) filter (where {{ netwake.netwake_matches('cell', '^0[0-9]+$') }}),
                min(cell) filter (where first_reading <> second_reading)
                {%- if not is_time and not part.is_semicolon %}
                    {#- Outside files with semicolons, 1.234 is what it seems. #}
                    || case when bool_or(cell like '%,%') then '' end
                {%- endif %}
            from (
                select
                    *,
                    {{ netwake.netwake_parse(cell, type) }} as first_reading,
                    {{ netwake.netwake_parse(cell, type, true) }} as second_reading
                from (
                    select {{ netwake.netwake_unnest(['column_name', 'column_type', 'cell'], rows) }}
                    from {{ part.relation }} as given
                ) as cells
                where {{ netwake.netwake_is_given(cell, type) }}
                    {%- if is_time %}
                        and {{ netwake.netwake_matches('cell', '^[0-9]{1,2}[-/]') }}
                    {%- endif %}
            ) as readings
            group by column_name, column_type
        {%- endif -%}
    {%- endfor -%}
{% endmacro %}
