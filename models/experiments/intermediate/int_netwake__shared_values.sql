-- One row per shared series and member whose value is not zero. NULL is not measured.

with outcomes as (
    select * from {{ ref('stg_netwake__outcomes') }}
    where experiment_id is null
),

members as (
    select * from {{ ref('int_netwake__members') }}
),

series as (
    select distinct
        series,
        outcome,
        aggregation
    from {{ ref('int_netwake__experiment_series') }}
    where is_shared
),

-- A member's row has every column, so any one of them lists who has a row.
with_row as (
    select outcomes.member_id
    from outcomes
    where outcomes.name = (select min(series.outcome) from series)
),

without_row as (
    select members.member_id
    from members
    anti join with_row on members.member_id = with_row.member_id
)

select
    series.series,
    outcomes.member_id,
    {{ netwake_outcome_value('outcomes.number_value', 'series.aggregation') }} as value
from outcomes
inner join series on outcomes.name = series.outcome
where outcomes.number_value is distinct from 0
union all
select
    series.series,
    without_row.member_id,
    cast(null as double) as value
from without_row
cross join series
