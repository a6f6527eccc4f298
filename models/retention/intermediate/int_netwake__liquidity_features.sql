-- One row per Monday and member who was sent a notification in the week before it.

-- depends_on: {{ ref('int_netwake__features') }}
{{ config(materialized='view') }}

with notifications as (
    select
        recipient_id as member_id,
        cast(date_trunc('week', sent_at) as date) + 7 as snapshot_date,
        coalesce(product, 'other') as product
    from {{ ref('stg_netwake__notifications') }}
)

select
    member_id,
    snapshot_date,
    {%- for feature in netwake_features('notification') %}
        cast(count(case when product = {{ netwake_literal(feature.name) }} then 1 end) as int)
            as {{ feature.column_name }},
    {%- endfor %}
    cast(count(*) as int) as notifications
from notifications
where
    snapshot_date
    >= (select min(dates.snapshot_date) from {{ ref('int_netwake__snapshot_dates') }} as dates)
group by member_id, snapshot_date
