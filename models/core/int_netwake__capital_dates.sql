-- One row per experiment and assigned member whose social capital at the start can be known.

{{ config(materialized='view') }}

with starts as (
    select * from {{ ref('int_netwake__experiment_starts') }}
),

assignments as (
    select * from {{ ref('stg_netwake__assignments') }}
),

connections as (
    select * from {{ ref('stg_netwake__connections') }}
),

nodes as (
    select * from {{ ref('int_netwake__nodes') }}
),

graph as (
    select
        count(*) > 0 as has_edges,
        count(connected_at) + count(disconnected_at) > 0 as has_times,
        bool_and(connected_at = date_trunc('day', connected_at))
        or bool_and(disconnected_at = date_trunc('day', disconnected_at)) as has_dates_only
    from connections
)

select distinct
    nodes.part,
    nodes.node,
    assignments.experiment_id,
    assignments.member_id,
    -- With dates only, a change on the start's day may have followed it.
    case
        when graph.has_dates_only then cast(date_trunc('day', starts.started_at) as timestamp)
        else starts.started_at
    end as started_at
from assignments
inner join starts on assignments.experiment_id = starts.experiment_id
inner join nodes on assignments.member_id = nodes.member_id
cross join graph
where graph.has_edges and (starts.started_at is not null or not graph.has_times)
