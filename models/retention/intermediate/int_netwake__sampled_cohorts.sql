-- One row per sampled member and cohort of theirs.

{{ config(materialized='view', tags='fit') }}

select
    sampled.member_number,
    cohorts.cohort
from {{ ref('int_netwake__member_cohorts') }} as cohorts
inner join {{ ref('int_netwake__sampled_members') }} as sampled
    on cohorts.member_id = sampled.member_id
