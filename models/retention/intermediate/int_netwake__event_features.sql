-- One row per snapshot date and member who had an event in the four weeks before it.

-- depends_on: {{ ref('int_netwake__features') }}
{{ config(materialized='ephemeral') }}

select
    {%- for feature in netwake_features('event') %}
        count(case when events.event_name = {{ netwake_literal(feature.name) }} then 1 end)
            as {{ feature.column_name }},
    {%- endfor %}
    events.member_id,
    look_backs.snapshot_date
from {{ ref('stg_netwake__events') }} as events
inner join {{ ref('int_netwake__look_backs') }} as look_backs
    on cast(date_trunc('week', events.occurred_at) as date) = look_backs.week
group by events.member_id, look_backs.snapshot_date
