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

-- A score with a value for each member must not make a segment of each.
ranked_values as (
    select
        name,
        text_value,
        row_number() over (partition by name order by count(*) desc, text_value asc) as place
    from attributes
    where text_value is not null
    group by name, text_value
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
        case
            when attributes.text_value is null then 'unknown'
            when ranked_values.place > 1000 then '(other)'
            else attributes.text_value
        end as segment_value
    from sources
    cross join segment_names
    left join attributes
        on sources.member_id = attributes.member_id and segment_names.name = attributes.name
    left join ranked_values
        on attributes.name = ranked_values.name and attributes.text_value = ranked_values.text_value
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
    sessions / sum(sessions) over (partition by session_date, segment_name, segment_value) as share,
    {{ netwake_log_covers(
        'notifications', 'cast(session_date as timestamp)', 'cast(session_date + 1 as timestamp)'
    ) }} as is_covered
from totals
