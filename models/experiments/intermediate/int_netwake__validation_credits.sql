-- One row per usable validation and credit of its product, with the arms of both ends. Both sides
-- of a dual design count the same notifications: those sent inside both ends' windows.

{{ config(materialized='view') }}

with members as (
    select * from {{ ref('int_netwake__validation_members') }}
),

credits as (
    select * from {{ ref('int_netwake__credits') }}
    where event_name is null
)

select
    recipients.validation,
    credits.recipient_id,
    credits.actor_id,
    credits.value,
    recipients.is_control as is_control_recipient,
    actors.is_control as is_control_actor
from credits
inner join members as recipients
    on
        credits.recipient_id = recipients.member_id
        and credits.product = recipients.product
        and recipients.side = 'recipient'
left join members as actors
    on
        recipients.validation = actors.validation
        and credits.actor_id = actors.member_id
        and actors.side = 'actor'
where
    credits.sent_at >= recipients.window_start
    and credits.sent_at < recipients.window_end
    and (
        recipients.design = 'product_filter'
        or (credits.sent_at >= actors.window_start and credits.sent_at < actors.window_end)
    )
