{#- netwake_start_date and netwake_as_of as SQL times, with the start of the history that is read. -#}
{% macro netwake_bounds() %}
    {%- set start = netwake.netwake_time_var('netwake_start_date') -%}
    {%- set as_of = netwake.netwake_time_var('netwake_as_of') -%}
    {%- if start and as_of and as_of < start -%}
        {%- do exceptions.raise_compiler_error('netwake_as_of lies before netwake_start_date.') -%}
    {%- endif -%}
    {#- CUPED looks back 14 days, and a badge session its window further. -#}
    {%- set history = start and start - modules.datetime.timedelta(days=14) -%}
    {%- set window = modules.datetime.timedelta(hours=var('netwake_badge_window_hours') | float) -%}
    {{ return({
        'start_at': start,
        'history_start_at': history,
        'notifications_start_at': history and history - window,
        'as_of': as_of,
    }) }}
{% endmacro %}

{#- A var that holds an ISO date or time, as a datetime in UTC without a zone; none where unset. -#}
{% macro netwake_time_var(name) %}
    {%- set text = (var(name, '') or '') | string | trim -%}
    {%- if not text -%}
        {{ return(none) }}
    {%- elif not modules.re.match('\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d[\\d:.Z+-]*)?$', text) -%}
        {%- do exceptions.raise_compiler_error(
            name ~ " is '" ~ text ~ "'. Write it as 2026-01-31 or 2026-01-31 14:05:00.") -%}
    {%- endif -%}
    {%- set time = modules.datetime.datetime.fromisoformat(text) -%}
    {{ return(time.astimezone(modules.pytz.utc).replace(tzinfo=none) if time.tzinfo else time) }}
{% endmacro %}

{% macro netwake_time_literal(time) -%}
    {{ "timestamp '" ~ time ~ "'" if time else 'cast(null as timestamp)' }}
{%- endmacro %}

{#- Keeps the rows inside the bounds. On a part's own column, so that whole files are skipped. -#}
{% macro netwake_in_bounds(input, time, is_zoned=false) -%}
    {%- set bounds = netwake.netwake_bounds() -%}
    {%- set start = netwake.netwake_inputs()[input].is_history
        and bounds.get(input ~ '_start_at', bounds.history_start_at) -%}
    {%- set limits = [] -%}
    {%- for sign, bound in (('>=', start), ('<=', bounds.as_of)) if bound -%}
        {%- do limits.append(time ~ ' ' ~ sign ~ ' ' ~ (
            netwake.netwake_zoned_literal(bound) if is_zoned else netwake.netwake_time_literal(bound)
        )) -%}
    {%- endfor -%}
    {{ '(' ~ limits | join(' and ') ~ ' or ' ~ time ~ ' is null)' if limits else 'true' }}
{%- endmacro %}
