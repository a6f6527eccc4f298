-- One row per log, snapshot date and week that the log reaches among the four before it.

{{ config(materialized='view') }}

select
    weeks.source,
    dates.snapshot_date,
    weeks.week,
    weeks.is_complete
from {{ ref('int_netwake__snapshot_dates') }} as dates
inner join {{ ref('int_netwake__log_weeks') }} as weeks
    on weeks.week between dates.snapshot_date - 28 and dates.snapshot_date - 7
