{#- A time with a zone as a UTC timestamp, whatever the connection's zone. -#}
{% macro netwake_utc(zoned_time) -%}
    {{ return(adapter.dispatch('netwake_utc', 'netwake')(zoned_time)) }}
{%- endmacro %}

{% macro default__netwake_utc(zoned_time) -%}
    make_timestamp(epoch_us(try_cast({{ zoned_time }} as timestamptz)))
{%- endmacro %}

{% macro spark__netwake_utc(zoned_time) -%}
    try_cast({{ zoned_time }} as timestamp)
{%- endmacro %}
