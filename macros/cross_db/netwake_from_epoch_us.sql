{#- The time that lies so many microseconds (a bigint) after 1970. -#}
{% macro netwake_from_epoch_us(microseconds) -%}
    {{ return(adapter.dispatch('netwake_from_epoch_us', 'netwake')(microseconds)) }}
{%- endmacro %}

{% macro default__netwake_from_epoch_us(microseconds) -%}
    make_timestamp({{ microseconds }})
{%- endmacro %}

{% macro spark__netwake_from_epoch_us(microseconds) -%}
    timestamp_micros({{ microseconds }})
{%- endmacro %}
