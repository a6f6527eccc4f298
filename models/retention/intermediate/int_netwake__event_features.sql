-- One row per snapshot date and member who had an event in the four weeks before it.

-- depends_on: {{ ref('int_netwake__features') }}
{{ config(materialized='view') }}

with weeks as (
    select
        member_id,
        {%- for feature in netwake_features('event') %}
            cast(count_if(event_name = {{ netwake_literal(feature.name) }}) as int)
                as {{ feature.column_name }},
        {%- endfor %}
        cast(date_trunc('week', occurred_at) as date) as week
    from {{ ref('stg_netwake__events') }}
    group by all
)

select
    weeks.member_id,
    {%- for feature in netwake_features('event') %}
        cast(sum(weeks.{{ feature.column_name }}) as int) as {{ feature.column_name }},
    {%- endfor %}
    look_backs.snapshot_date
from weeks
inner join {{ ref('int_netwake__look_backs') }} as look_backs on weeks.week = look_backs.week
group by weeks.member_id, look_backs.snapshot_date
