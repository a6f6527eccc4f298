{#- Parquet files with one schema, as a relation. Their paths are names, never patterns. -#}
{% macro netwake_read_parquet(paths) -%}
    {{ return(adapter.dispatch('netwake_read_parquet', 'netwake')(paths)) }}
{%- endmacro %}

{#- Parquet's statistics leave NaN out; without can_have_nan, DuckDB drops every check for it. -#}
{% macro default__netwake_read_parquet(paths) -%}
    read_parquet([
        {%- for path in paths -%}
            {{ netwake.netwake_literal(modules.re.sub('([*?[])', '[\\1]', path)) }},
        {%- endfor -%}
    ], hive_partitioning = false, can_have_nan = true)
{%- endmacro %}

{#- Hadoop takes off one backslash as it expands the braces, and one as it matches. -#}
{% macro spark__netwake_read_parquet(paths) -%}
    {%- set patterns = [] -%}
    {%- for path in paths -%}
        {%- do patterns.append(modules.re.sub('([][*?{},\\\\])', '\\\\\\\\\\\\\\1', path.lstrip('/'))) -%}
    {%- endfor -%}
    parquet.{{ netwake.netwake_quote('file:/{' ~ patterns | join(',') ~ '}') }}
{%- endmacro %}
