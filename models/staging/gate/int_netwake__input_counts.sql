-- One row per input, issue and column, day of activity, experiment and kind of row (an event name,
-- a context or a variant). This is the gate's one pass over every value.

with counts as (
    select
        '' as input,
        '' as issue,
        '' as issue_column,
        '' as remedy,
        cast(null as date) as activity_day,
        '' as experiment_id,
        '' as kind,
        '' as amount_column,
        cast(0 as bigint) as row_count,
        cast(0 as bigint) as amount_count,
        -- The rows that attribution matches by their time, and those of them with a time of day.
        cast(0 as bigint) as matched_count,
        cast(0 as bigint) as timed_count,
        '' as example,
        cast(null as timestamp) as first_at,
        cast(null as timestamp) as last_at
    where false
    {% for input in netwake_inputs() %}
        {{ netwake_count_issues(input) }}
    {% endfor %}
),

days as (
    select
        input,
        activity_day,
        {{ netwake_epoch_us('cast(activity_day as timestamp)') }} / 864e8 as day_number,
        sum(row_count) as row_count
    from counts
    where issue is null and activity_day is not null
    group by input, activity_day
),

gaps as (
    select
        input,
        activity_day,
        day_number - lag(day_number) over in_order as gap_days,
        (sum(row_count) over in_order) - row_count as rows_before,
        sum(row_count) over by_input as total,
        avg(row_count) over by_input as daily_rows
    from days
    window by_input as (partition by input), in_order as (partition by input order by day_number)
),

-- Rows stray when four empty weeks part them from the rest, and they are a hundredth at most
-- of the input and of what the gap would hold at its usual rate.
breaks as (
    select
        input,
        max(activity_day) filter (
            where 100 * rows_before <= least(total, gap_days * daily_rows)
        ) as usual_from,
        min(activity_day) filter (
            where 100 * (total - rows_before) <= least(total, gap_days * daily_rows)
        ) as stray_from
    from gaps
    where gap_days > 28
    group by input
)

select
    counts.*,
    coalesce(counts.activity_day < breaks.usual_from, false) as is_early,
    -- netwake_as_of says where the data ends.
    counts.issue is null
    and {{ netwake_time_literal(netwake_bounds().as_of) }} is null
    and coalesce(counts.activity_day >= breaks.stray_from, false) as is_late
from counts
left join breaks on counts.input = breaks.input
