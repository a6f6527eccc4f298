-- Where each member's sessions of a day came from. Sum sessions over any columns.
-- channel is NULL for the sessions that no notification earned.

{{ config(materialized='view') }}

select
    recipient_id as member_id,
    session_date,
    product,
    action_type,
    channel,
    value as sessions
from {{ ref('int_netwake__credits') }}
where event_name is null and {{ netwake_is_reported('session_date') }}
union all
select
    member_id,
    cast(started_at as date) as session_date,
    null as product,
    null as action_type,
    null as channel,
    1e0 as sessions
from {{ ref('netwake__sessions') }}
where notification_count = 0 and {{ netwake_is_reported('cast(started_at as date)') }}
