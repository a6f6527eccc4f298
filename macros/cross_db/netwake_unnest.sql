{#- Select items that turn one row into several: `rows` is a list of lists of expressions. -#}
{% macro netwake_unnest(names, rows) -%}
    {{ return(adapter.dispatch('netwake_unnest', 'netwake')(names, rows)) }}
{%- endmacro %}

{% macro default__netwake_unnest(names, rows) -%}
    {%- for name in names -%}
        unnest([{{ rows | map(attribute=loop.index0) | join(', ') }}]) as {{ name }}
        {{- ', ' if not loop.last -}}
    {%- endfor -%}
{%- endmacro %}

{% macro spark__netwake_unnest(names, rows) -%}
    stack({{ rows | length }}, {{ rows | map('join', ', ') | join(', ') }}) as ({{ names | join(', ') }})
{%- endmacro %}
