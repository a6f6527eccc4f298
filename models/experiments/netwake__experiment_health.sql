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

logs as (
    select
        experiment_id,
        bool_or(status = 'history_not_read') as is_history_cut,
        bool_or(status = 'ok' and has_partial_logs) as is_partial,
        bool_or(status = 'ok' and outcome is null) as is_needed
    from {{ ref('int_netwake__experiment_series') }}
    group by experiment_id
),

after_end as (
    select
        assignments.experiment_id,
        count(*) as assignments
    from {{ ref('stg_netwake__assignments') }} as assignments
    inner join experiments on assignments.experiment_id = experiments.experiment_id
    where assignments.assigned_at >= experiments.ended_at
    group by assignments.experiment_id
)

select
    experiments.experiment_id,
    controls.variant as control_variant,
    experiments.started_at,
    experiments.ended_at,
    coalesce(fit.members, 0) as members,
    coalesce(fit.units, 0) as units,
    coalesce(fit.is_clustered, false) as is_clustered,
    coalesce(fit.members_in_several_variants, 0) as members_in_several_variants,
    coalesce(after_end.assignments, 0) as assignments_after_end,
    fit.srm_p_value,
    coalesce(fit.is_split_assumed, true) as is_split_assumed,
    case
        when fit.status is null then 'no_members'
        when fit.status <> 'ok' then fit.status
        when logs.is_history_cut then 'history_not_read'
        when logs.is_needed and experiments.started_at is null then 'start_unknown'
        when logs.is_partial then 'partial_logs'
        else 'ok'
    end as status
from experiments
left join fit on experiments.experiment_id = fit.experiment_id
left join controls on experiments.experiment_id = controls.experiment_id
left join logs on experiments.experiment_id = logs.experiment_id
left join after_end on experiments.experiment_id = after_end.experiment_id
