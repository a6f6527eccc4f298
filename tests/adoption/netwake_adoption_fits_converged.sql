-- Warns of a fit that spent its budget. Raise netwake_adoption_max_iterations.

{{ config(severity='warn') }}

select distinct
    product,
    model,
    threshold,
    training_share
from {{ ref('int_netwake__adoption_fit') }}
where status = 'not_converged'
