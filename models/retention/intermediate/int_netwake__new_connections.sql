-- One row per week, member and connection made in it, from the week before the first snapshot.

with made as (
    select distinct
        member_id,
        other_member_id,
        cast(date_trunc('week', connected_at) as date) as week
    from {{ ref('int_netwake__connection_ends') }}
    where
        connected_at >= (
            select cast(min(dates.snapshot_date) - 7 as timestamp)
            from {{ ref('int_netwake__snapshot_dates') }} as dates
        )
)

select
    made.member_id,
    made.other_member_id,
    made.week,
    visits.member_id is not null as was_other_active
from made
left join {{ ref('int_netwake__member_weeks') }} as visits
    on made.other_member_id = visits.member_id and made.week - 7 = visits.week
