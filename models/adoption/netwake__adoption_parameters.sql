-- One row per product, GMRF model, threshold and parameter.

select
    product,
    model,
    threshold,
    parameter,
    mean,
    sd,
    ci_lower,
    ci_upper,
    ess,
    r_hat,
    iterations,
    status
from {{ ref('int_netwake__adoption_fit') }}
where part = 'parameter'
