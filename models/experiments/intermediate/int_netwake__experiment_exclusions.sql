-- One row per assignment that is left out, with the reason.

{#- No import CTE: DuckDB would copy every assignment into one that is read twice. #}
{%- set assignments = ref('stg_netwake__assignments') %}

with experiments as (
    select
        experiment_id,
        ended_at,
        cast(power(2, row_number() over (order by experiment_id) % 52) as bigint) as flag
    from {{ ref('int_netwake__experiments') }}
),

-- Grouping by member alone is far cheaper, and clears all whose assignments set different bits.
suspects as (
    select assignments.member_id
    from {{ assignments }} as assignments
    inner join experiments on assignments.experiment_id = experiments.experiment_id
    group by assignments.member_id
    having count(*) > bit_count(bit_or(experiments.flag))
)

select
    assignments.experiment_id,
    assignments.member_id,
    assignments.variant,
    'several_variants' as reason
from {{ assignments }} as assignments
inner join suspects on assignments.member_id = suspects.member_id
inner join experiments on assignments.experiment_id = experiments.experiment_id
-- A rollout after the end moves the control to the treatment, which spoils nothing.
where coalesce(assignments.assigned_at < experiments.ended_at, true)
qualify count(*) over (partition by assignments.experiment_id, assignments.member_id) > 1
union all
select
    assignments.experiment_id,
    assignments.member_id,
    assignments.variant,
    'after_end' as reason
from {{ assignments }} as assignments
inner join experiments on assignments.experiment_id = experiments.experiment_id
where assignments.assigned_at >= experiments.ended_at
