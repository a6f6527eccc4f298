{#- A 64-bit hash of a list of columns. It differs by engine, so no output may depend on it. -#}
{% macro netwake_hash(columns) -%}
    {{ return(adapter.dispatch('netwake_hash', 'netwake')(columns)) }}
{%- endmacro %}

{% macro default__netwake_hash(columns) -%}
    hash({{ columns | join(', ') }})
{%- endmacro %}

{% macro spark__netwake_hash(columns) -%}
    xxhash64({{ columns | join(', ') }})
{%- endmacro %}
