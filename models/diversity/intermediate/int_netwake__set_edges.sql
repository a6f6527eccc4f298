-- One row per set and pair of its candidates who were connected when it was shown.

{%- set small_size = 50 %}

with sets as (
    select * from {{ ref('int_netwake__shown_sets') }}
),

recommendations as (
    select * from {{ ref('stg_netwake__recommendations') }}
),

connections as (
    select * from {{ ref('stg_netwake__connections') }}
),

candidates as (
    select
        sets.set_id,
        sets.set_size,
        sets.shown_at,
        recommendations.candidate_id
    from recommendations
    inner join sets on recommendations.set_id = sets.set_id
),

-- A small set has fewer pairs than its candidates have connections, and an address book far more.
small_pairs as (
    select
        candidates.set_id,
        candidates.shown_at,
        candidates.candidate_id,
        others.candidate_id as other_candidate_id
    from candidates
    inner join recommendations as others
        on candidates.set_id = others.set_id and candidates.candidate_id < others.candidate_id
    where
        candidates.set_size <= {{ small_size }}
        and {{ netwake_may_be_among(
            ['candidates.candidate_id', 'others.candidate_id'],
            'connections', ['member_id', 'other_member_id']
        ) }}
),

large_pairs as (
    select
        candidates.set_id,
        candidates.candidate_id,
        connections.other_member_id as other_candidate_id
    from candidates
    inner join connections on candidates.candidate_id = connections.member_id
    where
        candidates.set_size > {{ small_size }}
        and {{ netwake_is_connected_at('connections', 'candidates.shown_at') }}
        and {{ netwake_may_be_among(
            ['candidates.set_id', 'connections.other_member_id'],
            'recommendations', ['set_id', 'candidate_id']
        ) }}
),

edges as (
    select
        small_pairs.set_id,
        small_pairs.candidate_id,
        small_pairs.other_candidate_id
    from small_pairs
    semi join connections
        on
            small_pairs.candidate_id = connections.member_id
            and small_pairs.other_candidate_id = connections.other_member_id
            and {{ netwake_is_connected_at('connections', 'small_pairs.shown_at') }}
    union all
    select large_pairs.*
    from large_pairs
    semi join recommendations
        on
            large_pairs.set_id = recommendations.set_id
            and large_pairs.other_candidate_id = recommendations.candidate_id
)

select
    *,
    {{ netwake_part('set_id') }} as part
from edges
