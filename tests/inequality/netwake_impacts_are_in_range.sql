-- An index and a share lie between 0 and 1, and a row is ok just where it has a test.

select
    experiment_id,
    variant,
    metric
from {{ ref('netwake__inequality_impacts') }}
where
    least(control_index, treatment_index) < 0
    or greatest(
        control_index, treatment_index, control_top_1_percent_share, treatment_top_1_percent_share
    ) > 1 + 1e-9
    or (status = 'ok' and p_value is null)
    or (status not in ('ok', 'too_large') and p_value is not null)
