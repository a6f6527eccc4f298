-- One row per fifth of the held-out members' weeks, by their predicted change.

select
    quintile,
    connections,
    predicted_delta,
    observed_delta,
    observed_delta_se
from {{ ref('int_netwake__delta_fit') }}
where part = 'calibration'
