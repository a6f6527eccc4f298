-- One row per period, context and ordered pair where the member answered the other.

with pairs as (
    select * from {{ ref('int_netwake__response_graph') }}
),

simmelian_pairs as (
    select * from {{ ref('int_netwake__simmelian_pairs') }}
),

tie_split as (
    select * from {{ ref('int_netwake__tie_split') }}
),

typed as (
    select
        pairs.*,
        case
            when pairs.weight is null or pairs.reverse_weight is null then 'asymmetric'
            when simmelian_pairs.member_id is null then 'sole_symmetric'
            else 'simmelian'
        end as tie_type
    from pairs
    left join simmelian_pairs
        on
            pairs.period = simmelian_pairs.period
            and pairs.context = simmelian_pairs.context
            and pairs.member_id = simmelian_pairs.member_id
            and pairs.other_member_id = simmelian_pairs.other_member_id
),

directed as (
    select
        period,
        context,
        member_id,
        other_member_id,
        weight,
        tie_type
    from typed
    union all
    select
        period,
        context,
        other_member_id,
        member_id,
        reverse_weight,
        tie_type
    from typed
)

select
    cast(directed.period as bigint) as period,
    directed.context,
    directed.member_id,
    directed.other_member_id,
    directed.weight,
    directed.tie_type,
    tie_split.split_at
from directed
cross join tie_split
where directed.weight is not null
