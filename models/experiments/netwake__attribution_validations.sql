-- One row per validation: the sessions that attribution says were lost, and those that were.

with validations as (
    select * from {{ ref('stg_netwake__validations') }}
),

fit as (
    select * from {{ ref('int_netwake__validation_fit') }}
),

-- The graver problem of the two sides.
problems as (
    select * from {{ ref('int_netwake__validation_designs') }}
    where status != 'ok'
    qualify row_number() over (
        partition by validation
        order by status in ('split_mismatch', 'start_unknown', 'partial_logs') asc, side desc
    ) = 1
)

select
    validations.validation,
    validations.design,
    validations.product,
    fit.held_out_recipients,
    fit.attributed,
    fit.measured,
    fit.difference,
    fit.difference_ci_lower,
    fit.difference_ci_upper,
    fit.p_value,
    fit.ratio,
    fit.ratio_ci_lower,
    fit.ratio_ci_upper,
    coalesce(problems.status, fit.status) as status,
    problems.problem
from validations
left join fit on validations.validation = fit.validation
left join problems on validations.validation = problems.validation
