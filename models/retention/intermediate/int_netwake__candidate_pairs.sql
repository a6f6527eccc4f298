-- One row per member and candidate, with the current features of both.

-- depends_on: {{ ref('int_netwake__features') }}
{{ config(materialized='view', tags='fit') }}

with members as (
    select * from {{ ref('int_netwake__scored_snapshots') }}
    where split = 'current'
)

select
    candidates.member_id,
    candidates.candidate_id,
    candidates.p_connect,
    {{ netwake_pair_features() }}
from {{ ref('stg_netwake__candidates') }} as candidates
left join members as own on candidates.member_id = own.member_id
left join members as other on candidates.candidate_id = other.member_id
