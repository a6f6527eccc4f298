{#- Whether a row of stg_netwake__connections is in the graph as of a time; a NULL time is now. -#}
{% macro netwake_is_connected_at(connections, time) -%}
    (
        coalesce({{ connections }}.connected_at < {{ time }}, true)
        and (
            {{ connections }}.disconnected_at is null
            or coalesce({{ connections }}.disconnected_at >= {{ time }}, false)
        )
    )
{%- endmacro %}
