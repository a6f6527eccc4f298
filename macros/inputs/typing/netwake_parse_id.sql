{#- 7, '7' and 7.0 are one id and '007' is another. An id that has lost digits does not parse. -#}
{% macro netwake_parse_id(column, type) -%}
    {%- set is_integer = netwake.netwake_sql_type(type) == 'bigint' -%}
    {%- if column.family == 'integer' -%}
        {{ return('try_cast(' ~ column.sql ~ ' as ' ~ netwake.netwake_sql_type(type) ~ ')') }}
    {%- endif -%}

    {%- set text = netwake.netwake_text(column) -%}
    {%- set id -%}
        {%- if column.family in ('float', 'double') -%}
            case
                when not abs({{ column.sql }}) < {{ 2 ** (24 if column.family == 'float' else 53) }}
                    then null
                when {{ column.sql }} = floor({{ column.sql }})
                    then cast(cast({{ column.sql }} as bigint) as string)
                else {{ text }}
            end
        {%- else -%}
            case
                when {{ netwake.netwake_matches(text, '^([0-9]+|[0-9A-Za-z_-]{5,})$') }} then {{ text }}
                when not {{ netwake.netwake_is_given(column, type) }} then null
                when {{ netwake.netwake_matches(text, '^-?[0-9]([.,][0-9]+[eE][+]?|[eE][+])[0-9]+$') }}
                    then null
                {%- if column.family == 'text' %}
                    {#- Doubles skip whole numbers from about 9e15 on. #}
                    when {{ netwake.netwake_matches(text, '^-?(9[0-9]{15}|[0-9]{17,})[.,]0+$') }}
                        then null
                {%- endif %}
                when {{ netwake.netwake_matches(text, '^-?[0-9]+[.,]0+$') }}
                    {#- 1,000 may be a thousand. -#}
                    {%- if column.family == 'text' %}
                        and not {{ netwake.netwake_matches(text, '^[0-9]{1,3}[.,]000$') }}
                    {%- endif %}
                    then regexp_extract({{ text }}, '^-?[0-9]+', 0)
                {%- if type == 'id' %}
                    when {{ netwake.netwake_matches(
                        text, '^[0-9]{1,3}([.,\xa0\u202f\u2019][0-9]{3})+([.,]0+)?$') }}
                        and not {{ netwake.netwake_matches(text, '^([0-9]+[.]){3}[0-9]+$') }}
                        then null
                {%- endif %}
                else {{ text }}
            end
        {%- endif -%}
    {%- endset -%}

    {%- if is_integer -%}
        try_cast(regexp_extract({{ id }}, '^(0|-?[1-9][0-9]*)$', 0) as bigint)
    {%- else -%}
        {{ id }}
    {%- endif -%}
{%- endmacro %}
