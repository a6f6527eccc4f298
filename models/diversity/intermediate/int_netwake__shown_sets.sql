-- One row per recommendation set that was shown in the reported period.

{%- set most_candidates = 1000000 %}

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
        case
            when count(*) <= {{ most_candidates }} then count(*)
            else {{ netwake_raise(
                "'The recommendation set ' || cast(set_id as string) || ' has over " ~ most_candidates
                ~ " candidates. Give each showing to one member a set_id of its own.'"
            ) }}
        end as set_size,
        count(case when is_invited then 1 end) as invitations
    from recommendations
    group by set_id
)

select * from sets
where {{ netwake_is_reported('shown_at') }}
