-- One row per usable validation, side and member: their sessions, and the product's credit.
-- A recipient's credit is for their own sessions, and control_credit is the control actors' part.
-- An actor's credit is from control recipients only, which neither experiment touches.

with members as (
    select * from {{ ref('int_netwake__validation_members') }}
),

credits as (
    select * from {{ ref('int_netwake__validation_credits') }}
),

sessions as (
    select * from {{ ref('stg_netwake__sessions') }}
),

recipients as (
    select * from members
    where side = 'recipient'
),

visits as (
    select
        recipients.validation,
        recipients.member_id,
        count(*) as sessions
    from recipients
    inner join sessions
        on
            recipients.member_id = sessions.member_id
            and recipients.window_start <= sessions.started_at
            and recipients.window_end > sessions.started_at
    group by recipients.validation, recipients.member_id
),

earned as (
    select
        validation,
        'recipient' as side,
        recipient_id as member_id,
        sum(value) as credit,
        sum(value) filter (where is_control_actor) as control_credit
    from credits
    group by validation, recipient_id
    union all
    select
        validation,
        'actor' as side,
        actor_id as member_id,
        sum(value) as credit,
        null as control_credit
    from credits
    where is_control_recipient and is_control_actor is not null
    group by validation, actor_id
)

select
    members.validation,
    members.side,
    members.member_id,
    members.cluster_id,
    members.is_control,
    cast(coalesce(visits.sessions, 0) as double) as sessions,
    coalesce(earned.credit, 0e0) as credit,
    coalesce(earned.control_credit, 0e0) as control_credit
from members
left join visits on members.validation = visits.validation and members.member_id = visits.member_id
left join earned
    on
        members.validation = earned.validation
        and members.side = earned.side
        and members.member_id = earned.member_id
