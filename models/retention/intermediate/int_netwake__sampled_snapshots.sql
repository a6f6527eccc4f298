-- One row per sampled member and snapshot date.

{{ config(materialized='view', tags='fit') }}

select
    snapshots.*,  -- noqa: AM04
    sampled.member_number,
    sampled.stands_for
from {{ ref('int_netwake__snapshots') }} as snapshots
inner join {{ ref('int_netwake__sampled_members') }} as sampled
    on snapshots.member_id = sampled.member_id
