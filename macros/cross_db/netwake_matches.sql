{#- Whether a regular expression, written without backslashes, is found in a text. -#}
{% macro netwake_matches(text, pattern) -%}
    {{ return(adapter.dispatch('netwake_matches', 'netwake')(text, pattern)) }}
{%- endmacro %}

{% macro default__netwake_matches(text, pattern) -%}
    regexp_matches({{ text }}, '{{ pattern }}')
{%- endmacro %}

{% macro spark__netwake_matches(text, pattern) -%}
    regexp_like({{ text }}, '{{ pattern }}')
{%- endmacro %}
