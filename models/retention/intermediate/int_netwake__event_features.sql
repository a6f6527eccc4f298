-- One row per snapshot date and member who had an event in the four weeks before it.

-- depends_on: {{ ref('int_netwake__features') }}
{{ config(materialized='view') }}

with weeks as (
    select
        {%- for feature in netwake_features('event') %}
            cast(count_if(event_name = {{ netwake_literal(feature.name) }}) as int)
                as {{ feature.column_name }},
        {%- endfor %}
        member_id,
        cast(date_trunc('week', occurred_at) as date) as week
    from {{ ref('stg_netwake__events') }}
    group by all
)

select
    {%- for feature in netwake_features('event') %}
        cast(sum(weeks.{{ feature.column_name }}) as int) as {{ feature.column_name }},
    {%- endfor %}
    weeks.member_id,
    look_backs.snapshot_date
from weeks
inner join {{ ref('int_netwake__look_backs') }} as look_backs on weeks.week = look_backs.week
group by weeks.member_id, look_backs.snapshot_date
