-- One row per assignment that is left out, with the reason.

with assignments as (
    select * from {{ ref('stg_netwake__assignments') }}
),

experiments as (
    select * from {{ ref('int_netwake__experiments') }}
),

-- A rollout after the end moves the control to the treatment, which spoils nothing.
timed as (
    select
        assignments.experiment_id,
        assignments.member_id,
        assignments.variant,
        coalesce(assignments.assigned_at >= experiments.ended_at, false) as is_after_end
    from assignments
    inner join experiments on assignments.experiment_id = experiments.experiment_id
),

in_several_variants as (
    select
        experiment_id,
        member_id
    from timed
    where not is_after_end
    group by experiment_id, member_id
    having count(*) > 1
)

select
    experiment_id,
    member_id,
    variant,
    'after_end' as reason
from timed
where is_after_end
union all
select
    timed.experiment_id,
    timed.member_id,
    timed.variant,
    'several_variants' as reason
from timed
inner join in_several_variants
    on
        timed.experiment_id = in_several_variants.experiment_id
        and timed.member_id = in_several_variants.member_id
where not timed.is_after_end
