{#- A var that lists column names, in lower case; a single name needs no brackets. -#}
{% macro netwake_names_var(name) %}
    {%- set names = var(name, none) or [] -%}
    {{ return(([names] if names is string else names) | map('trim') | map('lower') | list) }}
{% endmacro %}
