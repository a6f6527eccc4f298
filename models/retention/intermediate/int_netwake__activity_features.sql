-- One row per snapshot date and member who had a session in the four weeks before it.

{{ config(materialized='view') }}

select
    weeks.member_id,
    look_backs.snapshot_date,
    {%- for weeks_ago in range(1, 5) %}
        max(
            case
                when weeks.week = look_backs.snapshot_date - {{ 7 * weeks_ago }} then weeks.sessions
            end
        ) as sessions_{{ weeks_ago }},
    {%- endfor %}
    max(case when weeks.week = look_backs.snapshot_date - 7 then weeks.active_days end)
        as active_days,
    count(case when look_backs.is_complete then 1 end) as active_weeks,
    max(weeks.last_date) as last_date
from {{ ref('int_netwake__member_weeks') }} as weeks
inner join {{ ref('int_netwake__look_backs') }} as look_backs on weeks.week = look_backs.week
where look_backs.source = 'session'
group by weeks.member_id, look_backs.snapshot_date
