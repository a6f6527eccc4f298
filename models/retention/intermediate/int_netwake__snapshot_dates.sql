-- One row per snapshot date: the current week's Monday, and the latest Mondays before it that
-- have a complete week on each side.

{%- set most = netwake_retention_setting('netwake_retention_weeks') - 1 %}

with log_weeks as (
    select * from {{ ref('int_netwake__log_weeks') }}
),

weeks as (
    select * from log_weeks
    where source = 'session'
),

labelled as (
    select
        weeks.week,
        row_number() over (order by weeks.week desc) as recency,
        least(count(*) over (), {{ most }}) as dates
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
    where recency <= dates
    union all
    select distinct
        current_week as snapshot_date,
        'current' as split
    from weeks
),

known as (
    select
        dates.snapshot_date,
        dates.split,
        log_weeks.source,
        log_weeks.week
    from dates
    left join log_weeks
        on
            log_weeks.is_complete
            and log_weeks.week between dates.snapshot_date - 28 and dates.snapshot_date - 7
),

counted as (
    select
        snapshot_date,
        split,
        {%- for weeks_ago in range(1, 5) %}
            count(
                case
                    when source = 'session' and week = snapshot_date - {{ 7 * weeks_ago }} then 1
                end
            ) > 0 as knows_week_{{ weeks_ago }},
        {%- endfor %}
        count(case when source = 'notification' and week = snapshot_date - 7 then 1 end)
        > 0 as knows_notifications,
        count(case when source = 'session' then 1 end) as session_weeks,
        count(case when source = 'event' then 1 end) as event_weeks
    from known
    group by snapshot_date, split
),

beginnings as (
    select
        min(case when source = 'session' then week end) as sessions,
        min(case when source = 'notification' then week end) as notifications,
        min(case when source = 'event' then week end) as events
    from log_weeks
    where is_complete
)

select
    counted.*,
    coalesce(exports.connections_until > counted.snapshot_date - 7, true) as knows_connections,
    -- A log that had begun lacks a week that the features need.
    coalesce(
        counted.session_weeks
        < least(4, cast(counted.snapshot_date - beginnings.sessions as int) / 7)
        or (not counted.knows_notifications and beginnings.notifications < counted.snapshot_date)
        or (counted.event_weeks = 0 and beginnings.events < counted.snapshot_date)
        or exports.connections_until <= counted.snapshot_date - 7,
        false
    ) as has_partial_logs
from counted
cross join beginnings
cross join {{ ref('int_netwake__export_dates') }} as exports
