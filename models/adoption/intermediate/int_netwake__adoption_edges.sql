-- One row per pair of members with a tie, the smaller id first: current connections, or
-- interactions from netwake_start_date on, summed both ways. Empty without adoptions to model.

{%- set settings = netwake_adoption_settings() %}
{%- set limit = settings.max_edges | int %}

with connections as (
    select * from {{ ref('stg_netwake__connections') }}
),

interactions as (
    select * from {{ ref('int_netwake__interactions') }}
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
),

jobs as (
    select * from {{ ref('int_netwake__adoption_jobs') }}
),

graph_source as (
    {% if settings.graph == 'auto' %}
        select count(*) > 0 as uses_connections from connections
    {% else %}
        select {{ (settings.graph == 'connections') | lower }} as uses_connections
    {% endif %}
),

choice as (
    select
        graph_source.uses_connections,
        min(jobs.threshold) as least_threshold
    from jobs
    cross join graph_source
    group by graph_source.uses_connections
),

ties as (
    select
        connections.member_id,
        connections.other_member_id,
        connections.weight as strength
    from connections
    cross join choice
    where choice.uses_connections and {{ netwake_is_connected_at('connections', 'null') }}
    union all
    -- An exact sum: in doubles, row order could decide whether a tie meets the threshold.
    select
        least(interactions.member_id, interactions.other_member_id) as member_id,
        greatest(interactions.member_id, interactions.other_member_id) as other_member_id,
        cast(sum(cast(least(interactions.weight, 1e18) as decimal(28, 9))) as double) as strength
    from interactions
    cross join choice
    cross join run_window
    where
        not choice.uses_connections
        and coalesce(interactions.occurred_at >= run_window.start_at, true)
    group by all
),

strong_ties as (
    select ties.*
    from ties
    cross join choice
    where ties.strength > 0 and ties.strength >= choice.least_threshold
),

-- A fit holds the whole graph in memory.
graph_size as (
    select count(*) as ties from strong_ties
)

select
    strong_ties.member_id,
    strong_ties.other_member_id,
    case
        when graph_size.ties > {{ limit }}
            then {{ netwake_raise(netwake_literal(
                'The adoption graph has over ' ~ limit ~ ' ties, and each takes about 350 bytes'
                ~ ' of memory. Raise netwake_adoption_threshold or netwake_adoption_max_edges.'
            )) }}
        else strong_ties.strength
    end as strength
from strong_ties
cross join graph_size
