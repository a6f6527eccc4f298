{#- Any text as a column name. -#}
{% macro netwake_quote(name) -%}
    {{ return(adapter.dispatch('netwake_quote', 'netwake')(name)) }}
{%- endmacro %}

{% macro default__netwake_quote(name) -%}
    "{{ name | replace('"', '""') }}"
{%- endmacro %}

{% macro spark__netwake_quote(name) -%}
    `{{ name | replace('`', '``') }}`
{%- endmacro %}
