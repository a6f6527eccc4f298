-- One row per period, context and unordered pair, with the weight in each direction.

with interactions as (
    select * from {{ ref('int_netwake__interactions') }}
),

run_window as (
    select * from {{ ref('int_netwake__run_window') }}
),

tie_split as (
    select * from {{ ref('int_netwake__tie_split') }}
),

responses as (
    select
        case when interactions.occurred_at >= tie_split.split_at then 2 else 1 end as period,
        -- The name `all` is taken by the total.
        case interactions.context when 'all' then 'all (input)' else interactions.context end
            as own_context,
        least(interactions.member_id, interactions.other_member_id) as member_id,
        greatest(interactions.member_id, interactions.other_member_id) as other_member_id,
        interactions.member_id < interactions.other_member_id as is_forward,
        interactions.weight
    from interactions
    cross join run_window
    cross join tie_split
    where
        interactions.weight > 0
        and coalesce(interactions.occurred_at >= run_window.start_at, true)
),

in_contexts as (
    select
        period,
        {{ netwake_unnest(['context'], [['own_context'], ["'all'"]]) }},
        member_id,
        other_member_id,
        is_forward,
        weight
    from responses
)

select
    period,
    context,
    member_id,
    other_member_id,
    {{ netwake_part('context') }} as part,
    sum(weight) filter (where is_forward) as weight,
    sum(weight) filter (where not is_forward) as reverse_weight
from in_contexts
where context is not null
group by period, context, member_id, other_member_id
