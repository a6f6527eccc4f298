{#- An input's rows for the gate, counted by issue, with the remedy for a value that does not parse. -#}
{% macro netwake_count_issues(input) %}
    {%- set declaration = netwake.netwake_inputs()[input] -%}
    {%- set typed = netwake.netwake_typed(input) -%}
    {%- set time = 'cast(' ~ declaration.get('time', 'null') ~ ' as timestamp)' -%}
    {%- if typed.sql %}
        select
            '{{ input }}' as input,
            issue,
            issue_column,
            count(*) as row_count,
            min(example) as example,
            min({{ time }}) as first_at,
            max({{ time }}) as last_at,
            case issue_column
                {%- for name, type in netwake.netwake_column_types(input).items() %}
                    when '{{ name }}' then '{{ netwake.netwake_remedy(declaration, name, type) }}'
                {%- endfor %}
                else '{{ netwake.netwake_remedy(declaration, none, declaration.others) }}'
            end as remedy
        from ({{ typed.sql }}) as typed
        group by issue, issue_column
    {%- else %}
        select
            '{{ input }}' as input,
            cast(null as string) as issue,
            cast(null as string) as issue_column,
            cast(0 as bigint) as row_count,
            cast(null as string) as example,
            cast(null as timestamp) as first_at,
            cast(null as timestamp) as last_at,
            '' as remedy
    {%- endif %}
{% endmacro %}

{% macro netwake_remedy(declaration, name, type) -%}
    {%- set words = declaration.get('one_of', {}).get(name) -%}
    {%- set low, high = declaration.get('between', {}).get(name, [none, none]) -%}
    {%- if words -%}
        Write one of: {{ words | join(', ') }}.
    {%- elif low is not none -%}
        Write a number {{ 'of at least ' ~ low if high is none else 'from ' ~ low ~ ' to ' ~ high }}.
    {%- elif type == 'id' and var('netwake_id_type') == 'bigint' -%}
        Write a whole number without leading zeros, or leave netwake_id_type unset.
    {%- elif type in ('id', 'label') -%}
        It was saved as a formatted or rounded number; save the column as text.
    {%- else -%}
        {{ {
            'time': 'Write a time such as 2026-01-31 14:05:00.',
            'date': 'Write a date such as 2026-01-31.',
            'boolean': 'Write true or false.',
            'attribute': 'Write a number, or list the column in netwake_categorical.',
        }.get(type, 'Write a number such as 1234.5.') }}
    {%- endif -%}
{%- endmacro %}
