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
            {#- A time's date decides, and dates are few. -#}
            {%- do rows.append([netwake.netwake_literal(name), "'" ~ type ~ "'",
                "regexp_extract(" ~ column.sql ~ ", '^[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]+', 0)"
                if is_time else column.sql]) -%}
        {%- endfor -%}
        {%- if rows %}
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
                {%- endif %},
                {{ netwake.netwake_year_first_example() if is_time else 'cast(null as string)' }}
            from (
                select
                    *,
                    {%- for is_swapped in (false, true) %}
                        {{ netwake.netwake_written_date('cell', is_swapped) if is_time
                            else netwake.netwake_parse_number(cell, is_swapped) }}
                        as {{ 'second_reading' if is_swapped else 'first_reading,' }}
                    {%- endfor %}
                from (
                    select {{ 'distinct' if is_time }} * from (
                        select {{ netwake.netwake_unnest(['column_name', 'column_type', 'cell'], rows) }}
                        from {{ part.relation }} as given
                    ) as unnested
                ) as cells
                where {{ "cell <> ''" if is_time else netwake.netwake_is_given(cell, 'number') }}
            ) as readings
            group by column_name, column_type
        {%- endif -%}
    {%- endfor -%}
{% endmacro %}

{#-
    A date such as 26/01/31, where all of the column's could start with the year and their last
    number varies no less than their first, as a day does. With dots, it has to vary more.
-#}
{% macro netwake_year_first_example() -%}
    {%- set fits = '^[0-6][0-9][/.](0?[1-9]|1[0-2])[/.](0[1-9]|[12][0-9]|3[01])$' -%}
    {%- set first, last = 'try_cast(left(cell, 2) as int)', 'try_cast(right(cell, 2) as int)' -%}
    case
        when {{ not var('netwake_date_order', '') }}
            and bool_and({{ netwake.netwake_matches('cell', fits) }})
            and bool_or({{ first }} <> {{ last }})
            and max({{ last }}) - min({{ last }}) - max({{ first }}) + min({{ first }})
                >= case when bool_and(cell like '%.%') then 1 else 0 end
            then min(cell)
    end
{%- endmacro %}
