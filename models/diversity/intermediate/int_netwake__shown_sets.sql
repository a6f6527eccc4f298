-- One row per recommendation set that was shown in the reported period.

with recommendations as (
    select * from {{ ref('stg_netwake__recommendations') }}
),

sets as (
    select
        set_id,
        min(member_id) as member_id,
        min(member_id) != max(member_id) as has_several_members,
        coalesce(min(source), 'unknown') as source,
        min(shown_at) as shown_at,
        count(*) as set_size,
        count(case when is_invited then 1 end) as invitations
    from recommendations
    group by set_id
)

select * from sets
where {{ netwake_is_reported('shown_at') }}
