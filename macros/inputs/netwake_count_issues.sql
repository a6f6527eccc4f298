{#- Rows to union into int_netwake__input_counts, with the remedy for a value that does not parse. -#}
{% macro netwake_count_issues(input) %}
    {%- set declaration = netwake.netwake_inputs()[input] -%}
    {%- set types = netwake.netwake_column_types(input) -%}
    {%- set typed = netwake.netwake_typed(input) -%}
    {%- set time = 'cast(' ~ declaration.get('time', 'null') ~ ' as timestamp)' -%}
    {%- set is_matched = '(' ~ {
        'sessions': "entry_channel = 'badge' or notification_id is not null",
        'notifications': 'true',
    }.get(input, 'false') ~ ')' -%}
    {%- if typed.sql %}
        union all
        select
            '{{ input }}',
            issue,
            issue_column,
            case issue_column
                {%- for name, type in types.items() %}
                    when '{{ name }}' then '{{ netwake.netwake_remedy(declaration, name, type) }}'
                {%- endfor %}
                else '{{ netwake.netwake_remedy(declaration, none, declaration.others) }}'
            end,
            activity_day,
            counted_experiment,
            kind,
            {{ "'" ~ declaration.amount ~ "'" if declaration.amount else 'cast(null as string)' }},
            count(*),
            count({{ declaration.get('amount', 1) }}),
            count(case when {{ is_matched }} then 1 end),
            count(case when {{ is_matched }} and {{ time }} > date_trunc('day', {{ time }}) then 1 end),
            min(example),
            min({{ time }}),
            max({{ time }})
        from (
            select
                *,
                cast({{ time if declaration.is_activity else 'null' }} as date) as activity_day,
                cast({{ 'experiment_id' if 'experiment_id' in types else 'null' }} as string)
                    as counted_experiment,
                cast({{ declaration.get('kind', 'null') }} as string) as kind
            from ({{ typed.sql }}) as typed
        ) as sorted
        group by issue, issue_column, activity_day, counted_experiment, kind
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
    {%- elif type == 'number' and name is none -%}
        Write a number, or list the column in netwake_ignored_columns.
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
