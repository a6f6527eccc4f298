-- One row per shared series and member whose value is not zero. NULL is not measured.

{{ config(materialized='view') }}

{#- No import CTE: DuckDB would copy every outcome into one that is read twice. #}
{%- set outcomes = ref('stg_netwake__outcomes') %}

with members as (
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
    from {{ outcomes }} as outcomes
    where
        outcomes.experiment_id is null
        and outcomes.name = (select min(series.outcome) from series)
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
from {{ outcomes }} as outcomes
inner join series on outcomes.name = series.outcome
where
    outcomes.experiment_id is null
    and (outcomes.number_value <> 0 or outcomes.number_value is null)
union all
select
    series.series,
    without_row.member_id,
    cast(null as double) as value
from without_row
cross join series
