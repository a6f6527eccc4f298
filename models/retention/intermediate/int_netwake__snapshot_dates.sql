-- One row per snapshot date: the current week's Monday, and the latest Mondays before it that
-- have a complete week on each side.

with weeks as (
    select * from {{ ref('int_netwake__session_weeks') }}
),

labelled as (
    select
        weeks.week,
        row_number() over (order by weeks.week desc) as recency,
        count(*) over () as dates
    from weeks
    inner join weeks as earlier on weeks.week - 7 = earlier.week
    where weeks.is_complete and weeks.is_reported and earlier.is_complete
),

dates as (
    select
        week as snapshot_date,
        case
            when recency = 1 or (recency = 2 and dates >= 5) then 'test'
            else 'train'
        end as split
    from labelled
    where recency < {{ netwake_retention_setting('netwake_retention_weeks') }}
    union all
    select distinct
        current_week as snapshot_date,
        'current' as split
    from weeks
)

select
    dates.snapshot_date,
    dates.split,
    {%- for weeks_ago in range(1, 5) %}
        count(case when weeks.week = dates.snapshot_date - {{ 7 * weeks_ago }} then 1 end) > 0
            as knows_week_{{ weeks_ago }},
    {%- endfor %}
    count(weeks.week) as known_weeks
from dates
left join weeks
    on
        weeks.is_complete
        and weeks.week between dates.snapshot_date - 28 and dates.snapshot_date - 7
group by dates.snapshot_date, dates.split
