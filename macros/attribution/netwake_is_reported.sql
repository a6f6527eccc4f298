{#- True from netwake_start_date on. Earlier rows are read only for look-backs. -#}
{% macro netwake_is_reported(time) -%}
    coalesce({{ time }} >= (select start_at from {{ ref('int_netwake__run_window') }}), true)
{%- endmacro %}
