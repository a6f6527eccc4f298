-- One row: how much the regressions would read, so that too much is refused unread.

with ties as (
    select * from {{ ref('netwake__ties') }}
),

attributes as (
    select * from {{ ref('int_netwake__tie_attributes') }}
),

ends as (
    select {{ netwake_unnest(['end_id'], [['member_id'], ['other_member_id']]) }}
    from ties
    where period = 1 and context = 'all'
)

select
    (select count(*) from ties) as tie_count,
    (select count(distinct ends.end_id) from ends) as member_count,
    (select count(distinct attributes.name) from attributes) as attribute_count
