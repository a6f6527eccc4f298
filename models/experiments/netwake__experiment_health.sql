-- One row per experiment: whether its readout can be trusted.

with experiments as (
    select * from {{ ref('int_netwake__experiments') }}
),

fit as (
    select * from {{ ref('int_netwake__experiment_fit') }}
    where part = 'health'
),

controls as (
    select * from {{ ref('int_netwake__experiment_arms') }}
    where is_control
),

dated as (
    select distinct experiment_id from {{ ref('int_netwake__experiment_series') }}
    where outcome is null and status = 'ok'
),

exclusions as (
    select
        experiment_id,
        count(distinct member_id) filter (where reason = 'several_variants') as several_variants,
        count(*) filter (where reason = 'after_end') as after_end
    from {{ ref('int_netwake__experiment_exclusions') }}
    group by experiment_id
)

select
    experiments.experiment_id,
    controls.variant as control_variant,
    experiments.started_at,
    experiments.ended_at,
    coalesce(fit.members, 0) as members,
    coalesce(fit.units, 0) as units,
    coalesce(fit.is_clustered, false) as is_clustered,
    coalesce(exclusions.several_variants, 0) as members_in_several_variants,
    coalesce(exclusions.after_end, 0) as assignments_after_end,
    fit.srm_p_value,
    coalesce(fit.is_split_assumed, true) as is_split_assumed,
    case
        when
            fit.status = 'ok' and experiments.started_at is null
            and dated.experiment_id is not null
            then 'start_unknown'
        else coalesce(fit.status, 'no_members')
    end as status
from experiments
left join fit on experiments.experiment_id = fit.experiment_id
left join controls on experiments.experiment_id = controls.experiment_id
left join dated on experiments.experiment_id = dated.experiment_id
left join exclusions on experiments.experiment_id = exclusions.experiment_id
