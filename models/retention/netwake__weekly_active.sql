-- One row per week and cohort.

with member_weeks as (
    select * from {{ ref('int_netwake__member_weeks') }}
),

cohorts as (
    select * from {{ ref('int_netwake__member_cohorts') }}
),

weeks as (
    select * from {{ ref('int_netwake__log_weeks') }}
    where source = 'session' and is_reported
),

names as (
    select 'all' as cohort
    union
    select cohort from cohorts
),

counts as (
    select
        week,
        'all' as cohort,
        count(*) as active_members
    from member_weeks
    group by week
    union all
    select
        member_weeks.week,
        cohorts.cohort,
        count(*) as active_members
    from member_weeks
    inner join cohorts on member_weeks.member_id = cohorts.member_id
    group by member_weeks.week, cohorts.cohort
)

select
    weeks.week,
    names.cohort,
    coalesce(counts.active_members, 0) as active_members,
    weeks.is_complete
from weeks
cross join names
left join counts on weeks.week = counts.week and names.cohort = counts.cohort
