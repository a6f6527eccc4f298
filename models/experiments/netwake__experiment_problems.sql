-- One row per experiment or metric that needs attention, with what to do.

{{ config(post_hook='{{ netwake.netwake_log_problems() }}') }}

with health as (
    select * from {{ ref('netwake__experiment_health') }}
),

terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
)

select
    'experiment' as kind,
    experiment_id as name,
    status,
    case status
        when 'control_unknown'
            then 'Set control_variant in the experiments input, or netwake_control_variant.'
        when 'no_members' then 'Check that the assignments use this experiment_id, before its end.'
        when 'too_many_variants' then 'The limit is 1,000. Check that variant does not hold ids.'
        when 'single_variant' then 'Add the assignments of the other variants.'
        when 'empty_arm'
            then 'Check control_variant and the variants input against the assignments.'
        when 'split_cluster' then 'Give all members of a cluster the same variant.'
        when 'too_few_clusters' then 'Each arm needs at least two clusters.'
        when 'history_not_read' then 'Move netwake_start_date back to the start of the experiment.'
        when 'partial_logs'
            then 'Give sessions, events and notifications for all its days, or correct its dates.'
        when 'too_many_results'
            then 'The limit is 1,000,000 rows. List fewer metrics, or segment by fewer attributes.'
        when 'start_unknown' then 'Give assigned_at, or started_at in the experiments input.'
        when 'split_mismatch'
            then
                case
                    when is_split_assumed
                        then 'If the split is not meant to be equal, give it in the variants input.'
                    else 'Look for members who were lost or logged twice in one arm.'
                end
    end as remedy
from health
where status <> 'ok'
union all
select
    'metric' as kind,
    metric as name,
    'unknown_name' as status,
    'Correct the metrics input: ' || problem || '.' as remedy
from terms
where term = 'value' and problem is not null
