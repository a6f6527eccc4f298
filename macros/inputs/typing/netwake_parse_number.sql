{#- A double under 1e100, so that sums of squares stay finite.
    Text may have thousands marks, a currency sign or a percent sign. -#}
{% macro netwake_parse_number(column, is_swapped) -%}
    {%- if column.family in ('integer', 'decimal') -%}
        cast({{ column.sql }} as double)
    {%- elif column.family == 'boolean' -%}
        cast(cast({{ column.sql }} as int) as double)
    {%- elif column.family in ('float', 'double') -%}
        case when abs(cast({{ column.sql }} as double)) < 1e100
            then cast({{ column.sql }} as double) end
    {%- else -%}
        {%- set mark = var('netwake_decimal_mark', ',' if is_swapped else '.') -%}
        {%- set thousands = '.' if mark == ',' else ',' -%}
        {%- set text = 'lower(' ~ netwake.netwake_text(column) ~ ')' -%}
        {%- set bare = "translate(" ~ text ~ ", '\u2212$€£', '-')" -%}
        {%- set marks = thousands ~ ' \xa0\u202f\u2019' -%}
        {%- set pattern = '^ ?[+-]?([0-9]{1,30}|[1-9][0-9]{0,2}([' ~ marks ~ '][0-9]{3})+)?'
            ~ '([' ~ mark ~ '][0-9]*)?(e[+]?[0-6]?[0-9]|e-[0-9]{1,3})?[ \xa0]?%?$' -%}
        {%- set plain = '^-?[0-9]{1,20}' ~ ('([.][0-9]+)?$' if mark == '.' else '$') -%}
        case
            when {{ netwake.netwake_matches(column.sql, plain) }} then cast({{ column.sql }} as double)
            when {{ netwake.netwake_matches(bare, pattern) }}
                then try_cast(translate({{ bare }}, '{{ mark ~ marks }}%', '.') as double)
                    / case when right({{ text }}, 1) = '%' then 100 else 1 end
            when {{ text }} in ('true', 'yes') then 1e0
            when {{ text }} in ('false', 'no') then 0e0
        end
    {%- endif -%}
{%- endmacro %}
