{#- Stops the query with a text expression as its message. Use it in a case branch. -#}
{% macro netwake_raise(message) -%}
    {{ return(adapter.dispatch('netwake_raise', 'netwake')(message)) }}
{%- endmacro %}

{% macro default__netwake_raise(message) -%}
    error({{ message }})
{%- endmacro %}

{% macro spark__netwake_raise(message) -%}
    raise_error({{ message }})
{%- endmacro %}
