{#- What does not count in a declared column's name. The file reader is handed this pattern too. -#}
{% macro netwake_name_filler() %}
    {{ return('[\\s_.-]') }}
{% endmacro %}

{#-
    A pattern for the headers, without their filler, that may be meant as an optional column: a part
    of its name, another word for it, a time or number with its zone or unit, or its name with a
    letter dropped, added or out of place. A wrong letter does not count: `content` is no slip for
    `context`.
-#}
{% macro netwake_lookalikes(name) %}
    {%- set time = '(at|on|time|date|day|ts|dt|timestamp|datetime)' -%}
    {%- set any_time = '|(created|event)' ~ time ~ '|' ~ time ~ 'created|time|date|ts|timestamp|datetime' -%}
    {%- set id = '((member|user)?id|key|name)?' -%}
    {%- set signup = '(sign(ed)?up|regist(ered|ration)|creation)' -%}
    {%- set pattern = {
        'joined_at': 'join(ed)?' ~ time ~ '?|' ~ signup ~ time ~ '|' ~ time ~ '(of)?' ~ signup ~ '|since' ~ any_time,
        'connected_at': 'connect(ed|ion)?' ~ time ~ '?|since|start(ed)?' ~ time ~ '?' ~ any_time,
        'disconnected_at': '(disconnect(ed|ion)?|end(ed)?|removed)' ~ time ~ '?|until',
        'occurred_at': '(occurr?ed|interact(ed|ion)|sent)' ~ time ~ '?' ~ any_time,
        'assigned_at': '(assign(ed)?|(first)?expos(ed|ure)|enroll?ed)' ~ time ~ '?|assignment' ~ time ~ any_time,
        'shown_at': 'shown?' ~ time ~ '?' ~ any_time,
        'started_at': '(start(ed|s)?|begin)' ~ time ~ '?',
        'ended_at': '(end(ed|s)?|stop(ped)?)' ~ time ~ '?',
        'weight': '(edge|tie|connection|interaction)?(weight|strength).*',
        'value': '(event)?val|.*(value|amount|revenue).*',
        'entry_channel': '(session)?channel|entry(point|source)?',
        'notification_id': '(clicked)?notif(ication)?' ~ id,
        'actor_id': '(actor|sender)' ~ id,
        'action_type': 'action(name|kind)?',
        'product': 'product' ~ id,
        'session_id': 'session(key)?',
        'experiment_id': 'experiment(key|name)?|expid',
        'cluster_id': 'cluster' ~ id,
        'control_variant': 'control(name|group|arm)?|baseline',
        'aggregation': 'agg(regate)?',
        'denominator_event_name': 'denominator(event|name)?',
        'is_downstream': 'downstream',
        'actor_experiment_id': 'actorexperiment',
        'is_actionable': 'actionable',
        'min_change': 'minimumchange',
    }.get(name) -%}
    {%- set word = name | replace('_', '') -%}
    {%- if name.endswith('_at') -%}
        {%- set whose = '(first|utc|local|member|user|account|experiment|exp|test|' ~ time ~ '(of)?)?' -%}
        {%- set zone = '(utc|gmt|local|tz|[pmce][sd]?t|cest|iso|unix|epoch|ms|millis|micros)?' -%}
        {%- set pattern = whose ~ '(' ~ word ~ '.*|' ~ pattern ~ ')' ~ zone -%}
    {%- endif -%}
    {%- set patterns = [pattern] if pattern else [] -%}
    {%- for n in range(1, word | length) -%}
        {%- set head, letter, tail = word[:n], word[n], word[n + 1:] -%}
        {%- do patterns.append(head ~ '(' ~ letter ~ '[a-z]?)?' ~ tail) -%}
        {%- do patterns.append(head ~ tail[:1] ~ letter ~ tail[1:]) -%}
    {%- endfor -%}
    {{ return('(' ~ patterns | join('|') ~ ')$') }}
{% endmacro %}
