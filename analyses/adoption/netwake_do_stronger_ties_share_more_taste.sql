-- Do stronger ties share more taste? If so r1 is positive, and r rises with the threshold.
-- List gmrf_b and gmrf_a2 in netwake_adoption_models, and set netwake_adoption_thresholds.

select
    product,
    model,
    parameter,
    threshold,
    mean,
    ci_lower,
    ci_upper,
    status
from {{ ref('netwake__adoption_parameters') }}
where parameter in ('r', 'r0', 'r1')
order by product, model, parameter, threshold
