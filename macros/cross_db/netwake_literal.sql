{#- Any text as a SQL string. -#}
{% macro netwake_literal(text) -%}
    {{ return(adapter.dispatch('netwake_literal', 'netwake')(text | string)) }}
{%- endmacro %}

{% macro default__netwake_literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}

{#- Spark reads backslash escapes, and would substitute ${name}. -#}
{% macro spark__netwake_literal(text) -%}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") | replace('${', '\\u0024{') }}'
{%- endmacro %}
