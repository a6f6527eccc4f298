{#- The metric's name for an event name, or for NULL, which stands for sessions. -#}
{% macro netwake_downstream_metric(event_name) -%}
    case
        when {{ event_name }} is null then 'downstream_sessions'
        when {{ event_name }} = 'sessions' then 'downstream_sessions_event'
        else 'downstream_' || {{ event_name }}
    end
{%- endmacro %}
