-- Once there are sessions, each member has a current row, with a chance unless status says why not.

{{ config(tags='fit') }}

with predictions as (
    select * from {{ ref('netwake__activeness_predictions') }}
    where split = 'current'
)

select members.member_id
from {{ ref('int_netwake__members') }} as members
left join predictions on members.member_id = predictions.member_id
where
    (select count(*) from {{ ref('int_netwake__snapshot_dates') }}) > 0
    and not coalesce(predictions.p_active between 0 and 1, predictions.status != 'ok', false)
