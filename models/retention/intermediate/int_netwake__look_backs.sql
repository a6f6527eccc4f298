-- One row per log, snapshot date and complete week among the four before it.

{{ config(materialized='view') }}

select
    weeks.source,
    dates.snapshot_date,
    weeks.week
from {{ ref('int_netwake__snapshot_dates') }} as dates
inner join {{ ref('int_netwake__log_weeks') }} as weeks
    on weeks.week between dates.snapshot_date - 28 and dates.snapshot_date - 7
where weeks.is_complete
