-- One row per member and snapshot date: features from before that date, and was_active, the label,
-- from the week that it starts. A count over a week that the log does not cover is NULL, not 0.

-- depends_on: {{ ref('int_netwake__features') }} {{ ref('int_netwake__retention_limits') }}

{%- set counts = [
    ('sessions_7d', 'activity.sessions_1', 'week_1'),
    ('sessions_2_weeks_ago', 'activity.sessions_2', 'week_2'),
    ('sessions_3_weeks_ago', 'activity.sessions_3', 'week_3'),
    ('sessions_4_weeks_ago', 'activity.sessions_4', 'week_4'),
    ('active_days_7d', 'activity.active_days', 'week_1'),
    ('notifications_7d', 'liquidity.notifications', 'notifications'),
    ('active_connections', 'network.active_connections', 'week_1'),
    ('new_connections_7d', 'growth.connections', 'connections'),
] %}
{%- for feature in netwake_features('notification') %}
    {%- do counts.append((feature.column_name, 'liquidity.' ~ feature.column_name, 'notifications')) %}
{%- endfor %}

with growth as (
    select
        member_id,
        week + 7 as snapshot_date,
        count(*) as connections,
        count(case when was_other_active then 1 end) as active_connections
    from {{ ref('int_netwake__new_connections') }}
    group by all
),

visits as (
    select
        member_id,
        week as snapshot_date,
        sessions
    from {{ ref('int_netwake__member_weeks') }}
)

select
    members.member_id,
    members.snapshot_date,
    members.split,
    case when members.split != 'current' then visits.sessions is not null end as was_active,
    {%- for name, count, needed in counts %}
        case when members.knows_{{ needed }} then cast(coalesce({{ count }}, 0) as int) end
            as {{ name }},
    {%- endfor %}
    {%- for feature in netwake_features('event') %}
        cast(coalesce(events.{{ feature.column_name }}, 0) / nullif(members.event_weeks, 0) as float)
            as {{ feature.column_name }},
    {%- endfor %}
    {%- for source, table in (('attribute', 'members'), ('snapshot', 'assets')) %}
        {%- for feature in netwake_features(source) %}
            {{ table }}.{{ feature.column_name }},
        {%- endfor %}
    {%- endfor %}
    cast(coalesce(activity.active_weeks, 0) / nullif(members.session_weeks, 0) as float)
        as active_week_share,
    coalesce(cast(members.snapshot_date - activity.last_date as int), 29) as days_since_session,
    cast(coalesce(network.connections, 0) as int) as connections,
    case
        when members.knows_connections and members.knows_week_2
            then cast(coalesce(growth.active_connections, 0) as int)
    end as new_active_connections_7d,
    case
        when members.joined_date < members.snapshot_date
            then cast(members.snapshot_date - members.joined_date as int)
        when members.joined_date is not null then 0
    end as tenure_days
from {{ ref('int_netwake__snapshot_members') }} as members
-- noqa: disable=ST07,AL05
left join visits using (member_id, snapshot_date)
left join growth using (member_id, snapshot_date)
left join {{ ref('int_netwake__activity_features') }} as activity using (member_id, snapshot_date)
left join {{ ref('int_netwake__event_features') }} as events using (member_id, snapshot_date)
left join {{ ref('int_netwake__liquidity_features') }} as liquidity using (member_id, snapshot_date)
left join {{ ref('int_netwake__network_features') }} as network using (member_id, snapshot_date)
left join {{ ref('int_netwake__asset_features') }} as assets using (member_id, snapshot_date)
