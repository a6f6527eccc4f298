{#- Whether a period has ended, and for a downstream metric its badge window too. -#}
{% macro netwake_is_settled(end, is_downstream, as_of) -%}
    {%- set window = (var('netwake_badge_window_hours') | float * 3600000000) | round | int -%}
    {{ netwake.netwake_epoch_us(end) }} + case when {{ is_downstream }} then {{ window }} else 0 end
    <= {{ netwake.netwake_epoch_us(as_of) }}
{%- endmacro %}
