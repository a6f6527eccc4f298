-- One row per day of sessions, segment, product, action type and channel, and one for the rest.

with sources as (
    select * from {{ ref('int_netwake__session_sources') }}
),

attributes as (
    select * from {{ ref('stg_netwake__member_attributes') }}
    where name in (
        {%- for name in netwake_names_var('netwake_segment_by') %}
            {{ netwake_literal(name) }},
        {%- endfor %}
        null
    )
),

segment_names as (
    select distinct name from attributes
),

segmented as (
    select
        *,
        'all' as segment_name,
        'all' as segment_value
    from sources
    union all
    select
        sources.*,
        segment_names.name as segment_name,
        coalesce(attributes.text_value, 'unknown') as segment_value
    from sources
    cross join segment_names
    left join attributes
        on sources.member_id = attributes.member_id and segment_names.name = attributes.name
),

totals as (
    select
        session_date,
        segment_name,
        segment_value,
        product,
        action_type,
        channel,
        sum(sessions) as sessions
    from segmented
    group by all
)

select
    session_date as date,
    case
        when segment_name = 'all' and segment_value = 'all' then 'all'
        else segment_name || '=' || segment_value
    end as segment,
    product,
    action_type,
    channel,
    segment_name,
    segment_value,
    channel is not null as is_attributed,
    sessions,
    sessions / sum(sessions) over (partition by session_date, segment_name, segment_value) as share
from totals
