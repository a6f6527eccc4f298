{#-
    A column as one of the declared types; NULL where it is absent or does not parse.
    `is_swapped` takes the second reading of text that has two: month first, or a decimal comma.
-#}
{% macro netwake_parse(column, type, is_swapped=false) %}
    {%- if type in ('time', 'date') -%}
        {%- set time = netwake.netwake_parse_time(column, is_swapped) -%}
        {{ return(time if type == 'time' else 'cast(' ~ time ~ ' as date)') }}
    {%- elif type == 'number' -%}
        {{ return(netwake.netwake_parse_number(column, is_swapped)) }}
    {%- elif type in ('id', 'label') -%}
        {{ return(netwake.netwake_parse_id(column, type)) }}
    {%- elif type in ('text', 'word') and column.family in ('float', 'double') -%}
        {#- pandas turns codes with gaps into 1.0 and NaN. -#}
        {{ return(netwake.netwake_parse_id(column, 'label')) }}
    {%- endif -%}
    {%- set text = netwake.netwake_text(column) -%}
    {%- if type == 'boolean' -%}
        case
            when lower({{ text }}) in ('true', 't', 'yes', 'y', '1', '1.0') then true
            when lower({{ text }}) in ('false', 'f', 'no', 'n', '0', '0.0') then false
        end
    {%- else -%}
        {{ 'lower(' ~ text ~ ')' if type == 'word' else text }}
    {%- endif -%}
{% endmacro %}

{% macro netwake_text(column) -%}
    {{ column.sql if column.family == 'text' else 'cast(' ~ column.sql ~ ' as string)' }}
{%- endmacro %}

{#- Text in one Unicode form, without outer spaces or line ends; NULL where none is left. -#}
{% macro netwake_clean_text(value) -%}
    {%- set text = 'cast(' ~ value ~ ' as string)' -%}
    {%- set trimmed -%}
        case
            {#- Looking at both ends costs a tenth of trimming. #}
            when ascii({{ text }}) between 33 and 126 and ascii(right({{ text }}, 1)) between 33 and 126
                then {{ text }}
            else nullif(trim(both chr(0) || '{{ " \t\r\n\xa0\u200b\u202f\u3000\ufeff" }}' from {{ text }}), '')
        end
    {%- endset -%}
    {{ netwake.netwake_composed(trimmed) }}
{%- endmacro %}

{#- Whether a value was given. `None` may name a variant and `NA` a country, but neither an id. -#}
{% macro netwake_is_given(column, type) -%}
    {%- if column.family in ('float', 'double') -%}
        ({{ column.sql }} is not null and not isnan({{ column.sql }}))
    {%- elif column.family != 'text' -%}
        {{ column.sql }} is not null
    {%- elif type in ('label', 'text', 'word') -%}
        {{ netwake.netwake_text(column) }} is not null
    {%- else -%}
        coalesce(lower({{ netwake.netwake_text(column) }}) not in (
            'null', 'none', 'nan', 'nat', 'na', 'n/a', '#n/a', '<na>', chr(92) || 'n'
        ), false)
    {%- endif -%}
{%- endmacro %}

{% macro netwake_sql_type(type) %}
    {{ return({
        'id': var('netwake_id_type'), 'time': 'timestamp', 'date': 'date', 'number': 'double',
        'boolean': 'boolean',
    }.get(type, 'string')) }}
{% endmacro %}
