{#- Whether a period has ended, and for a downstream metric its badge window too. -#}
{% macro netwake_is_settled(end, is_downstream, as_of) -%}
    {{ end }} <= case
        when {{ is_downstream }} then {{ as_of }} - {{ netwake.netwake_badge_window() }}
        else {{ as_of }}
    end
{%- endmacro %}
