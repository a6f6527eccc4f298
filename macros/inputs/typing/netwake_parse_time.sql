{#- A UTC timestamp from a time, from Unix time, or from text as people write it. -#}
{% macro netwake_parse_time(column, is_swapped) -%}
    {%- if column.family == 'zoned' -%}
        {{ netwake.netwake_utc(column.sql) }}
    {%- elif column.family == 'time' -%}
        cast({{ column.sql }} as timestamp)
    {%- else -%}
        {%- set text = 'upper(' ~ netwake.netwake_text(column) ~ ')' -%}
        {%- set iso = '^[0-9]{4}-[0-9]{2}-[0-9]{2}[ T][0-2][0-9]:[0-5][0-9]:[0-5][0-9]([.][0-9]+)?' -%}
        {%- set digits_to_the_hour = '^20[0-9]{2}(0[1-9]|1[0-2])[0-3][0-9][0-2][0-9]' -%}
        {%- set number = text if column.family == 'text' else column.sql -%}
        case
            when {{ netwake.netwake_matches(text, iso ~ '$') }}
                then try_cast({{ text }} as timestamp)
            when {{ netwake.netwake_matches(text, iso ~ '(Z|[+-][01][0-9](:[0-5][0-9])?)$') }}
                then {{ netwake.netwake_utc(text) }}
            when {{ netwake.netwake_matches(text, '^(19|20)[0-9]{6}$') }}
                then try_cast(concat_ws(
                    '-', left({{ text }}, 4), substr({{ text }}, 5, 2), right({{ text }}, 2)
                ) as timestamp)
            {#- 2026013114 and 202601311405 would pass for Unix times in 2034 and 1976. #}
            when {{ netwake.netwake_matches(text, digits_to_the_hour ~ '([0-5][0-9])?([.]0+)?$') }}
                then null
            when {{ netwake.netwake_matches(text, '^[0-9]+([.][0-9]+)?(E[+]?[0-9]+)?$') }}
                {#- A spreadsheet's 1.77E+09 has lost its hours. -#}
                {%- if column.family == 'text' %} and {{ text }} not like '%E%'{% endif %}
                then {{ netwake.netwake_unix_time(number) }}
            {%- if column.family == 'text' %}
                else {{ netwake.netwake_written_time(text, is_swapped) }}
            {%- endif %}
        end
    {%- endif -%}
{%- endmacro %}

{#- Between 1973 and 2100, a number's size tells its unit. -#}
{% macro netwake_unix_time(number) -%}
    {%- set size = 'try_cast(' ~ number ~ ' as double)' -%}
    {%- set microseconds -%}
        case
            {%- for per_second in (1, 1000, 1000000, 1000000000) %}
                when {{ size }} between {{ per_second }}e8 and {{ per_second * 41 }}e8
                    then cast(round({{ size }} * {{ 1000000000 // per_second }}e-3) as bigint)
            {%- endfor %}
        end
    {%- endset -%}
    {{ netwake.netwake_from_epoch_us(microseconds) }}
{%- endmacro %}

{#- Such as 31.01.2026 14:05, 1/31/26 2:05 PM and Jan 31, 2026 14:05:00 +0100. -#}
{% macro netwake_written_time(text, is_swapped) -%}
    {%- set clock = '(?:,? +|T)([01]?[0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9])(?:[.,]([0-9]+))?)?'
        ~ '[ \u202f]?([AP]M)? ?(?:Z|UTC|GMT)?(?:([+-])([01]?[0-9]):?([0-5][0-9])?)?$' -%}
    {%- set pieces = [none] -%}
    {%- for group in range(1, 9) -%}
        {%- do pieces.append("regexp_extract(" ~ text ~ ", '" ~ clock ~ "', " ~ group ~ ")") -%}
    {%- endfor -%}
    {%- set _, hour, minute, second, fraction, noon, sign, zone_hour, zone_minute = pieces -%}
    {%- set day = netwake.netwake_written_date(
        "regexp_replace(" ~ text ~ ", '" ~ clock ~ "', '')", is_swapped) -%}
    {%- set microseconds -%}
        {{ netwake.netwake_epoch_us('cast(' ~ day ~ ' as timestamp)') }}
        + cast(rpad(left('0' || {{ fraction }}, 7), 7, '0') as bigint)
        + 1000000 * (cast('0' || {{ second }} as bigint) + 60 * (
            cast('0' || {{ minute }} as bigint)
            + 60 * case {{ noon }}
                when 'AM' then cast({{ hour }} as bigint) % 12
                when 'PM' then cast({{ hour }} as bigint) % 12 + 12
                else cast('0' || {{ hour }} as bigint)
            end
            - cast({{ sign }} || '1' as bigint) * (
                60 * cast('0' || {{ zone_hour }} as bigint)
                + cast('0' || {{ zone_minute }} as bigint)
            )
        ))
    {%- endset -%}
    {{ netwake.netwake_from_epoch_us(microseconds) }}
{%- endmacro %}

{#- A date with dots has its day first; one with slashes or dashes has two readings. -#}
{% macro netwake_written_date(text, is_swapped) -%}
    {%- set order = var('netwake_date_order', '') -%}
    {%- set is_month_first = order == 'mdy' or (is_swapped and order != 'dmy') -%}
    {%- set spaced = "replace(translate(" ~ text ~ ", '-/.,', '    '), '  ', ' ')" -%}
    {#- With dashes, 26-01-31 could as well have its year first. -#}
    {%- set short_year = '^([0-9]+[/.][0-9]+[/.]|[0-9]+[- ][A-Z]+[- ])[0-6][0-9]$' -%}
    {%- set full -%}
        case when {{ netwake.netwake_matches(text, short_year) }}
            then left({{ spaced }}, length({{ spaced }}) - 2) || '20' || right({{ text }}, 2)
            when {{ netwake.netwake_matches(text, '[^0-9][0-9]{4}$') }} then {{ spaced }}
        end
    {%- endset -%}
    case
        when {{ netwake.netwake_matches(text, '^[0-9]{4}[^0-9]') }}
            then {{ netwake.netwake_try_date(spaced, ['%Y %m %d']) }}
        {%- if order == 'ymd' %}
            when {{ netwake.netwake_matches(text, '^[0-9]{2}[-/.][0-9]{1,2}[-/.][0-9]{1,2}$') }}
                then {{ netwake.netwake_try_date("'20' || " ~ spaced, ['%Y %m %d']) }}
        {%- endif %}
        when {{ netwake.netwake_matches(text, '[A-Z]') }}
            then {{ netwake.netwake_try_date(
                full, ['%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y']) }}
        {%- if is_month_first %}
            when {{ text }} not like '%.%' then {{ netwake.netwake_try_date(full, ['%m %d %Y']) }}
        {%- endif %}
        else {{ netwake.netwake_try_date(full, ['%d %m %Y']) }}
    end
{%- endmacro %}
