-- One row per period and member who joined after it, and so was no part of the site.

{{ config(materialized='view') }}

with periods as (
    select distinct
        period,
        ended_at
    from {{ ref('int_netwake__site_arms') }}
),

members as (
    select * from {{ ref('int_netwake__members') }}
)

select
    periods.period,
    members.member_id
from members
inner join periods on members.joined_at >= periods.ended_at
