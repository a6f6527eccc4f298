-- One row per snapshot date and member who had an event in the four weeks before it.

-- depends_on: {{ ref('int_netwake__features') }}
{{ config(materialized='view') }}

-- Counts are summed as doubles, in half the time that DuckDB's 128-bit integer sums take.
with weeks as (
    select
        member_id,
        {%- for feature in netwake_features('event') %}
            1e0 * count(case when event_name = {{ netwake_literal(feature.name) }} then 1 end)
                as {{ feature.column_name }},
        {%- endfor %}
        cast(date_trunc('week', occurred_at) as date) as week
    from {{ ref('stg_netwake__events') }}
    where
        occurred_at >= (
            select cast(min(dates.snapshot_date) - 28 as timestamp)
            from {{ ref('int_netwake__snapshot_dates') }} as dates
        )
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
where look_backs.source = 'event' and look_backs.is_complete
group by weeks.member_id, look_backs.snapshot_date
