-- One row per model, cohort and tenth of the range of predictions that holds any.

select
    model,
    cohort,
    p_active_from,
    examples,
    mean_p_active,
    active_share
from {{ ref('int_netwake__activeness_fit') }}
where part = 'calibration'
