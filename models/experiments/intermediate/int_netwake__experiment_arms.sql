-- One row per experiment and variant, also where the variant is planned but has no members.

with assignments as (
    select * from {{ ref('stg_netwake__assignments') }}
),

variants as (
    select * from {{ ref('stg_netwake__variants') }}
),

experiments as (
    select * from {{ ref('int_netwake__experiments') }}
),

assigned as (
    select
        experiment_id,
        variant,
        min(assigned_at) as first_at,
        count(*) > count(assigned_at) as has_untimed
    from assignments
    group by experiment_id, variant
),

seen as (
    select
        assigned.experiment_id,
        assigned.variant
    from assigned
    inner join experiments on assigned.experiment_id = experiments.experiment_id
    where assigned.has_untimed or coalesce(assigned.first_at < experiments.ended_at, true)
    union
    select
        experiment_id,
        variant
    from variants
),

-- An exact name wins over one in another letter case, and two of those name no control.
controls as (
    select
        experiments.experiment_id,
        case
            when bool_or(seen.variant = experiments.control_name) then experiments.control_name
            when count(seen.variant) = 1 then min(seen.variant)
            when count(seen.variant) = 0 and experiments.is_control_named
                then experiments.control_name
        end as variant
    from experiments
    left join seen
        on
            experiments.experiment_id = seen.experiment_id
            and lower(seen.variant) = lower(experiments.control_name)
    group by experiments.experiment_id, experiments.control_name, experiments.is_control_named
),

arms as (
    select * from seen
    union
    select * from controls
    where variant is not null
)

select
    arms.experiment_id,
    arms.variant,
    coalesce(arms.variant = controls.variant, false) as is_control,
    variants.expected_share,
    experiments.started_at,
    experiments.ended_at,
    cast(experiments.read_until as date) as last_date
from arms
inner join experiments on arms.experiment_id = experiments.experiment_id
inner join controls on arms.experiment_id = controls.experiment_id
left join variants
    on arms.experiment_id = variants.experiment_id and arms.variant = variants.variant
