-- One row per product and threshold.

select
    product,
    threshold,
    members,
    adopters,
    edges,
    correlation,
    null_mean,
    null_sd,
    p_value,
    status
from {{ ref('int_netwake__adoption_fit') }}
where part = 'homophily'
