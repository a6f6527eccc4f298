-- One row per member and snapshot date: the features, and the pWA model's prediction.

{{ config(materialized='view', tags='fit') }}

select
    snapshots.*,  -- noqa: AM04
    predictions.p_active
from {{ ref('int_netwake__snapshots') }} as snapshots
inner join {{ ref('netwake__activeness_predictions') }} as predictions
    on
        snapshots.member_id = predictions.member_id
        and snapshots.snapshot_date = predictions.snapshot_date
