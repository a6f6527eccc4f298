-- Running totals end where the readout does, once every member has entered.

with last_days as (
    select * from {{ ref('netwake__experiment_daily') }}
    qualify row_number() over (partition by experiment_id, variant, metric order by date desc) = 1
)

select
    last_days.experiment_id,
    last_days.variant,
    last_days.metric
from last_days
inner join {{ ref('netwake__experiment_results') }} as results
    on
        last_days.experiment_id = results.experiment_id
        and last_days.variant = results.variant
        and last_days.metric = results.metric
        and last_days.control_n = results.control_n
        and last_days.treatment_n = results.treatment_n
where
    results.is_primary
    and results.segment_name = 'all'
    -- Members of other arms share the cap, and may yet be missing.
    and results.cap is null
    and abs(last_days.effect - results.effect)
    > 1e-6 * (abs(results.control_mean) + abs(results.treatment_mean) + results.effect_se)
