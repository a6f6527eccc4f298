-- The credits that go to an actor, history included. event_name is NULL for sessions.

{{ config(materialized='view') }}

select
    actor_id,
    recipient_id,
    product,
    action_id,
    sent_at,
    event_name,
    metric,
    value,
    event_count
from {{ ref('int_netwake__credits') }}
where actor_id is not null
