-- One row per cohort and feature.

select
    cohort,
    feature,
    family,
    importance,
    importance_se,
    is_actionable,
    status
from {{ ref('int_netwake__activeness_fit') }}
where part = 'feature'
