-- Each comparison has one primary estimator, and each segmentation holds all of its members.

with segmentations as (
    select
        experiment_id,
        variant,
        metric,
        estimator,
        segment_name,
        sum(treatment_n + coalesce(control_n, 0)) as members,
        bool_or(is_primary) as is_primary
    from {{ ref('netwake__experiment_results') }}
    group by experiment_id, variant, metric, estimator, segment_name
)

select *
from segmentations
qualify
    members <> max(members) over (partition by experiment_id, variant, metric, estimator)
    or sum(cast(is_primary as int)) over (
        partition by experiment_id, variant, metric, segment_name
    ) <> 1
