{#- Whether an input's log covers the time from `first` to `last`. One with no rows covers none. -#}
{% macro netwake_log_covers(input, first, last) -%}
    {%- set span = ref('int_netwake__log_spans') ~ " as spans where spans.input = '" ~ input ~ "'" -%}
    coalesce(
        {{ first }} >= (select min(spans.logs_from) from {{ span }})
        and {{ last }} <= (select max(spans.logs_until) from {{ span }}),
        false
    )
{%- endmacro %}

{#- Whether a metric has all the credit that notifications sent from `first` to `last` can earn. -#}
{% macro netwake_is_credited(metric, first, last) -%}
    {%- set closes_at = last ~ ' + ' ~ netwake.netwake_badge_window() -%}
    {{ closes_at }} <= (select as_of from {{ ref('int_netwake__run_window') }})
    and {{ netwake.netwake_log_covers('sessions', first, closes_at) }}
    and ({{ metric }} = 'downstream_sessions' or {{ netwake.netwake_log_covers('events', first, closes_at) }})
{%- endmacro %}
