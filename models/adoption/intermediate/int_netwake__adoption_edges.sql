-- One row per pair of members with a tie, the smaller id first: current connections, or
-- interactions summed both ways. Empty when there are no adoptions to model.

{%- set settings = netwake_adoption_settings() %}

with connections as (
    select * from {{ ref('stg_netwake__connections') }}
),

interactions as (
    select * from {{ ref('int_netwake__interactions') }}
),

jobs as (
    select * from {{ ref('int_netwake__adoption_jobs') }}
),

choice as (
    select
        {% if settings.graph == 'auto' %}
            exists(select 1 from connections) as uses_connections,
        {% else %}
            {{ (settings.graph == 'connections') | lower }} as uses_connections,
        {% endif %}
        min(threshold) as least_threshold
    from jobs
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
    where not choice.uses_connections and choice.least_threshold is not null
    group by all
)

select
    ties.member_id,
    ties.other_member_id,
    ties.strength
from ties
cross join choice
where ties.strength > 0 and ties.strength >= choice.least_threshold
