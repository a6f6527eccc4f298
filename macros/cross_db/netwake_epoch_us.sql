{#- Microseconds since 1970, as a bigint. -#}
{% macro netwake_epoch_us(time) -%}
    {{ return(adapter.dispatch('netwake_epoch_us', 'netwake')(time)) }}
{%- endmacro %}

{% macro default__netwake_epoch_us(time) -%}
    epoch_us({{ time }})
{%- endmacro %}

{% macro spark__netwake_epoch_us(time) -%}
    unix_micros({{ time }})
{%- endmacro %}
