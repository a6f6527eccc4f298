-- One row per experiment, variant, metric and member who moves the raw effect by a tenth or more.

select
    experiment_id,
    variant,
    metric,
    member_id,
    member_variant,
    value,
    effect,
    effect_change,
    relative_change,
    change_in_se
from {{ ref('int_netwake__experiment_fit') }}
where part = 'outlier'
