-- One row per pair of members, the smaller id first, and unbroken spell of being connected.

{%- set always = "timestamp '0001-01-01 00:00:00'" %}
{%- set forever = "timestamp '9999-01-01 00:00:00'" %}

with connections as (
    {{ netwake_tidy('connections') }}
),

pairs as (
    select
        least(member_id, other_member_id) as member_id,
        greatest(member_id, other_member_id) as other_member_id,
        coalesce(connected_at, {{ always }}) as connected_at,
        case
            -- Warehouses write 9999-12-31, or the like, for a spell that has not ended.
            when disconnected_at >= timestamp '2099-01-01 00:00:00' then null
            when disconnected_at > {{ netwake_time_literal(netwake_bounds().as_of) }} then null
            else disconnected_at
        end as disconnected_at,
        coalesce(weight, 1e0) as weight
    from connections
),

-- Only a pair that was ever disconnected can have several spells, so only those are sorted.
broken_pairs as (
    select distinct
        member_id,
        other_member_id
    from pairs
    where disconnected_at is not null
),

gaps as (
    select
        pairs.*,
        pairs.connected_at > max(coalesce(pairs.disconnected_at, {{ forever }})) over (
            partition by pairs.member_id, pairs.other_member_id
            order by pairs.connected_at rows between unbounded preceding and 1 preceding
        ) as is_after_gap
    from pairs
    semi join broken_pairs as broken
        on pairs.member_id = broken.member_id and pairs.other_member_id = broken.other_member_id
),

spells as (
    select
        member_id,
        other_member_id,
        connected_at,
        disconnected_at,
        weight,
        count(case when is_after_gap then 1 end) over (
            partition by member_id, other_member_id order by connected_at
        ) as spell
    from gaps
    union all
    select
        pairs.*,
        0 as spell
    from pairs
    anti join broken_pairs as broken
        on pairs.member_id = broken.member_id and pairs.other_member_id = broken.other_member_id
)

select
    member_id,
    other_member_id,
    nullif(min(connected_at), {{ always }}) as connected_at,
    nullif(max(coalesce(disconnected_at, {{ forever }})), {{ forever }}) as disconnected_at,
    max(weight) as weight
from spells
group by member_id, other_member_id, spell
