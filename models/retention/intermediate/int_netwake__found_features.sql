-- One row per feature that the inputs give rise to, with its default family and use.

{{ config(materialized='view') }}

{%- set built_in = {
    'profile': ['tenure_days'],
    'activity': [
        'sessions_7d', 'sessions_2_weeks_ago', 'sessions_3_weeks_ago', 'sessions_4_weeks_ago',
        'active_days_7d', 'active_week_share', 'days_since_session',
    ],
    'liquidity': ['notifications_7d'],
    'network': [
        'connections', 'active_connections', 'new_connections_7d', 'new_active_connections_7d',
    ],
} %}

select
    source,
    name,
    case source
        when 'event' then 'events_' || name || '_per_week'
        else 'notifications_' || name || '_7d'
    end as feature,
    case source when 'event' then 'activity' else 'liquidity' end as family,
    false as is_category,
    sum(row_count) as row_count
from {{ ref('int_netwake__log_days') }}
group by source, name
{%- for source, family in (('attribute', 'profile'), ('snapshot', 'asset')) %}
    union all
    select distinct
        '{{ source }}' as source,
        name,
        name as feature,
        '{{ family }}' as family,
        is_category,
        0 as row_count
    from {{ ref('stg_netwake__member_' ~ source ~ 's') }}
{%- endfor %}
{%- for family, names in built_in.items() %}
    {%- for name in names %}
        union all
        select
            'built_in' as source,
            '{{ name }}' as name,
            '{{ name }}' as feature,
            '{{ family }}' as family,
            false as is_category,
            0 as row_count
    {%- endfor %}
{%- endfor %}
