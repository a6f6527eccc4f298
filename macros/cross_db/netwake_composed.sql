{#- Text in Unicode's composed form (NFC). Spark has no function for it. -#}
{% macro netwake_composed(text) -%}
    {{ return(adapter.dispatch('netwake_composed', 'netwake')(text)) }}
{%- endmacro %}

{% macro default__netwake_composed(text) -%}
    nfc_normalize({{ text }})
{%- endmacro %}

{% macro spark__netwake_composed(text) -%}
    {{ text }}
{%- endmacro %}
