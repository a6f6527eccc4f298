{#- The date that a text spells in the first strftime format that fits, else NULL. -#}
{% macro netwake_try_date(text, formats) -%}
    {{ return(adapter.dispatch('netwake_try_date', 'netwake')(text, formats)) }}
{%- endmacro %}

{% macro default__netwake_try_date(text, formats) -%}
    cast(try_strptime({{ text }}, {{ formats }}) as date)
{%- endmacro %}

{% macro spark__netwake_try_date(text, formats) -%}
    {%- set letters = {'%Y': 'yyyy', '%m': 'M', '%d': 'd', '%b': 'MMM', '%B': 'MMMM'} -%}
    cast(coalesce(
        {%- for format in formats %}
            try_to_timestamp({{ text }}, '
                {%- for code in format.split() %}{{ letters[code] ~ ('' if loop.last else ' ') }}
                {%- endfor %}'),
        {%- endfor %}
        null
    ) as date)
{%- endmacro %}
