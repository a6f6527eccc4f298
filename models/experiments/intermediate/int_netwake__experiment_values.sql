-- One row per experiment, metric and member who is not simply zero: the raw value in the member's
-- window, and a ratio's denominator. A NULL value marks a member as not measured.

{{ config(materialized='view') }}

with series as (
    select * from {{ ref('int_netwake__experiment_series') }}
    where term in ('value', 'denominator') and status = 'ok'
),

members as (
    select * from {{ ref('int_netwake__experiment_members') }}
),

series_values as (
    select * from {{ ref('int_netwake__series_values') }}
),

shared_values as (
    select * from {{ ref('int_netwake__shared_values') }}
),

terms as (
    select
        series.experiment_id,
        series.metric,
        series.term,
        series_values.member_id,
        series_values.value as amount
    from series_values
    inner join series
        on
            series_values.experiment_id = series.experiment_id
            and series_values.series = series.series
    union all
    select
        series.experiment_id,
        series.metric,
        series.term,
        members.member_id,
        shared_values.value as amount
    from shared_values
    inner join members on shared_values.member_id = members.member_id
    inner join series
        on members.experiment_id = series.experiment_id and shared_values.series = series.series
    where series.is_shared
)

select
    experiment_id,
    metric,
    member_id,
    case
        when count(amount) = count(*) then sum(case when term = 'value' then amount else 0 end)
    end as value,
    sum(case when term = 'denominator' then amount else 0 end) as denominator
from terms
group by experiment_id, metric, member_id
