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
    {%- set has_repeats = netwake.netwake_rows(repeats, input, 'input') | length > 0 -%}
    {%- set rows = netwake.netwake_without_late_joiners(input, typed.sql) -%}
    {%- do netwake.netwake_require_gate(input) -%}

    {%- if typed.sql is none -%}
        select
            {%- for name, type in types.items() %}
                cast(null as {{ netwake.netwake_sql_type(type) }}) as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        where false
    {%- elif not has_repeats -%}
        select {{ columns }} from ({{ rows }}) as typed where {{ netwake.netwake_is_sound(input) }}
    {%- else -%}
        {#- Sorting is the dear part, so only the rows whose key repeats are sorted. -#}
        {%- for kind in ('anti', 'semi') %}
            select {{ columns }}
            from ({{ rows }}) as typed
            {{ kind }} join (select key_hash from {{ repeats }} where input = '{{ input }}') as repeats
                on {{ netwake.netwake_hash(declaration.key) }} = repeats.key_hash
            where {{ netwake.netwake_is_sound(input) }}
            {{ 'union all' if loop.first }}
        {%- endfor %}
        qualify row_number() over (
            partition by {{ declaration.key | join(', ') }}
            order by {{ ([declaration.time] | select | list + columns.split(', '))
                | join(' nulls last, ') }} nulls last
        ) = 1
    {%- endif -%}
{%- endmacro %}

{#- A row without a time lies after netwake_as_of if it names a member who joined after it. -#}
{% macro netwake_without_late_joiners(input, rows) -%}
    {%- set declaration = netwake.netwake_inputs()[input] -%}
    {%- set as_of = netwake.netwake_bounds().as_of -%}
    {%- set ids = ['member_id', 'other_member_id', 'candidate_id']
        | select('in', declaration.required) | list -%}
    {%- set members = as_of and ids and input != 'members'
        and declaration.get('time') not in declaration.required
        and netwake.netwake_typed('members', is_bounded=false).sql -%}
    {%- if not members -%}
        {{ return(rows) }}
    {%- endif -%}
    select named.* from ({{ rows }}) as named
    {%- for id in ids %}
        anti join (
            select
                member_id,
                bool_and(coalesce(joined_at > {{ netwake.netwake_time_literal(as_of) }}, false)) as is_late
            from ({{ members }}) as members
            group by member_id
            having is_late
        ) as late_{{ id }}
            on named.{{ id }} = late_{{ id }}.member_id
            {#- As an equality, so that the join stays a hash join. #}
            {%- if declaration.time %}
                and (named.{{ declaration.time }} is null) = late_{{ id }}.is_late
            {%- endif %}
    {%- endfor %}
{%- endmacro %}

{#- After a failed gate, a run that selects only later models must not read the faulty files. -#}
{% macro netwake_require_gate(input) %}
    {%- set found = netwake.netwake_rows(ref('int_netwake__input_sources'), input) -%}
    {%- set passed = netwake.netwake_rows(ref('int_netwake__input_checks'), input) -%}
    {%- if execute and netwake.netwake_is_building() and not (
        found and passed and found[0].run_id == passed[0].run_id
        and passed[0].source == netwake.netwake_input_source(input)
    ) -%}
        {%- do exceptions.raise_compiler_error(
            "These inputs have not passed netwake's checks. Put a + before your selection, as in"
            ~ ' --select +tag:attribution, so that the checks run first.') -%}
    {%- endif -%}
{% endmacro %}

{#- Keeps the rows without an issue. Where the gate found none, no row is checked again. -#}
{% macro netwake_is_sound(input) -%}
    {%- set checks = ref('int_netwake__input_checks') -%}
    {%- set issues = netwake.netwake_rows(checks, input) | map(attribute='issue') | select | list -%}
    {{ 'issue is null' if issues | reject('in', ['empty_amount', 'stray_time']) | list else 'true' }}
    {%- if 'stray_time' in issues %}
        and {{ netwake.netwake_inputs()[input].time }}
        <= (select max(last_at) from {{ checks }} where input = '{{ input }}' and issue is null)
    {%- endif -%}
{%- endmacro %}
