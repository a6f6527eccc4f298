{#- An input's declared columns, typed, without the rows that the input issues count. -#}
{% macro netwake_tidy(input) -%}
    {{ netwake.netwake_tidy_rows(input, netwake.netwake_typed(input), []) }}
{%- endmacro %}

{#- An input's undeclared columns, long: its key, name, number_value, text_value, is_category. -#}
{% macro netwake_tidy_long(input) -%}
    {%- set typed = netwake.netwake_typed(input) -%}
    {%- set columns, rows = [], [] -%}
    {%- for other in typed.others -%}
        {%- set values = ['number_' ~ loop.index, 'text_' ~ loop.index] -%}
        {%- do columns.extend(values) -%}
        {%- do rows.append([netwake.netwake_literal(other.name)] + values + [other.is_category]) -%}
    {%- endfor -%}
    {%- set nothing = [["''", '0e0', "''", 'false']] -%}
    select
        {{ netwake.netwake_inputs()[input].key | join(', ') }},
        {{ netwake.netwake_unnest(['name', 'number_value', 'text_value', 'is_category'], rows or nothing) }}
    from ({{ netwake.netwake_tidy_rows(input, typed, columns) }}) as wide
    where {{ rows | length > 0 }}
{%- endmacro %}

{% macro netwake_tidy_rows(input, typed, extra_columns) -%}
    {%- set declaration = netwake.netwake_inputs()[input] -%}
    {%- set types = netwake.netwake_column_types(input) -%}
    {%- set columns = (types | list + extra_columns) | join(', ') -%}
    {%- set repeats = ref('int_netwake__repeated_keys') -%}
    {%- set checks = ref('int_netwake__input_checks') -%}
    {%- set files = ref('int_netwake__input_files') -%}
    {%- set has_repeats = false -%}
    {%- if execute and netwake.netwake_is_building() -%}
        {%- set state = run_query(
            "select (select count(*) from " ~ repeats ~ " where input = '" ~ input ~ "'),"
            ~ ' (select count(*) from ' ~ files
            ~ ' where run_id not in (select run_id from ' ~ checks ~ '))')[0] -%}
        {%- if state[1] > 0 -%}
            {%- do exceptions.raise_compiler_error(
                "The files that netwake last found did not pass its input checks. Put a + before"
                ~ ' your selection, so that the checks run again.') -%}
        {%- endif -%}
        {%- set has_repeats = state[0] > 0 -%}
    {%- endif -%}

    {%- if typed.sql is none -%}
        select
            {%- for name, type in types.items() %}
                cast(null as {{ netwake.netwake_sql_type(type) }}) as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        where false
    {%- elif not has_repeats -%}
        select {{ columns }} from ({{ typed.sql }}) as typed where issue is null
    {%- else -%}
        {#- Sorting is the dear part, so only the rows whose key repeats are sorted. -#}
        {%- for kind in ('anti', 'semi') %}
            select {{ columns }}
            from ({{ typed.sql }}) as typed
            {{ kind }} join (select key_hash from {{ repeats }} where input = '{{ input }}') as repeats
                on {{ netwake.netwake_hash(declaration.key) }} = repeats.key_hash
            where issue is null
            {{ 'union all' if loop.first }}
        {%- endfor %}
        qualify row_number() over (
            partition by {{ declaration.key | join(', ') }}
            order by {{ ([declaration.time] | select | list + columns.split(', '))
                | join(' nulls last, ') }} nulls last
        ) = 1
    {%- endif -%}
{%- endmacro %}
