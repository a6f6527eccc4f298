-- A notification with credit was clicked, or is a badge with a badge session inside its window.

with unclicked as (
    select credits.*
    from {{ ref('netwake__notification_credits') }} as credits
    left join {{ ref('stg_netwake__sessions') }} as sessions
        on
            credits.notification_id = sessions.notification_id
            and credits.recipient_id = sessions.member_id
            and credits.sent_at <= sessions.started_at
    where credits.downstream_sessions != 0 and sessions.session_id is null
),

timeline as (
    select
        recipient_id as member_id,
        sent_at as occurred_at,
        notification_id,
        channel
    from unclicked
    union all
    select
        member_id,
        started_at as occurred_at,
        null as notification_id,
        entry_channel as channel
    from {{ ref('stg_netwake__sessions') }}
    where entry_channel = 'badge' and notification_id is null
),

followed as (
    select
        *,
        min(case when notification_id is null then occurred_at end) over (
            partition by member_id, channel order by occurred_at desc
        ) as next_session_at
    from timeline
)

select * from followed
where next_session_at is null or next_session_at > occurred_at + {{ netwake_badge_window() }}
