-- One row per new connection and sampled member of it, so two where both are sampled, with both
-- members' features as of the Monday before. A week of over 20 new connections, such as an
-- imported address book, says little about any one of them and is left out.

-- depends_on: {{ ref('int_netwake__features') }}
{{ config(materialized='view', tags='fit') }}

with made as (
    select
        connections.member_id,
        connections.other_member_id,
        connections.week,
        sampled.member_number,
        cast(connections.other_member_id as string) as other_key,
        count(*) over (partition by connections.member_id, connections.week) as made_that_week
    from {{ ref('int_netwake__new_connections') }} as connections
    inner join {{ ref('int_netwake__sampled_members') }} as sampled
        on connections.member_id = sampled.member_id
),

examples as (
    select * from made
    where made_that_week <= 20
    order by member_number, week, other_key
    -- Fewer where features are many, so that the examples fit in memory.
    limit {{ [500000, 25000000 // (netwake_features() | length or 1)] | min }}
)

select
    examples.member_number,
    examples.week as snapshot_date,
    examples.other_key,
    {{ netwake_pair_features() }}
from examples
inner join {{ ref('int_netwake__scored_snapshots') }} as own
    on examples.member_id = own.member_id and examples.week = own.snapshot_date
left join {{ ref('int_netwake__scored_snapshots') }} as other
    on examples.other_member_id = other.member_id and examples.week = other.snapshot_date
