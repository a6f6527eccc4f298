-- One row where there are sessions and connections: what to say if they give no curve.

{{ config(materialized='view') }}

with given as (
    select
        (select count(*) from {{ ref('stg_netwake__sessions') }}) as session_count,
        (select count(*) from {{ ref('stg_netwake__connections') }}) as connection_count,
        (select count(*) from {{ ref('int_netwake__week_members') }}) as member_count
)

select case when member_count = 0 then 'no_complete_week' else 'no_listed_degree' end as status
from given
where session_count > 0 and connection_count > 0
