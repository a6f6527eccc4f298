-- One row per model and cohort.

select
    model,
    cohort,
    examples,
    active_share,
    auc,
    log_loss,
    calibration_error,
    status
from {{ ref('int_netwake__activeness_fit') }}
where part = 'evaluation'
