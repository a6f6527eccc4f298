-- One row per snapshot date and member, from their latest row of member_snapshots. A row dated d
-- holds the state in which day d began.

-- depends_on: {{ ref('int_netwake__features') }}
{{ config(materialized='view') }}

with states as (
    select
        member_id,
        snapshot_date as valid_from
    {{ netwake_pivot_features('snapshot') }}
    from {{ ref('stg_netwake__member_snapshots') }}
    group by member_id, snapshot_date
),

spans as (
    select
        *,
        lead(valid_from, 1, date '9999-01-01') over (partition by member_id order by valid_from)
            as valid_until
    from states
)

select
    spans.*,
    dates.snapshot_date
from spans
inner join {{ ref('int_netwake__snapshot_dates') }} as dates
    on spans.valid_from <= dates.snapshot_date and spans.valid_until > dates.snapshot_date
