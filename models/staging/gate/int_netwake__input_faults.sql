-- One row per reason to stop the run. Spark's concat would give NULL where any piece is.

with formats as (
    select * from {{ ref('int_netwake__input_formats') }}
),

counts as (
    select * from {{ ref('int_netwake__input_counts') }}
),

shares as (
    select
        *,
        sum(case when issue = 'unparsable_value' then row_count else 0 end) over by_input
        / sum(row_count) over by_input as bad_share
    from counts
    window by_input as (partition by input)
),

segments as (
    select
        '' as name,
        0 as value_count
    {{ netwake_count_segments() }}
)

select
    concat_ws(
        '',
        'netwake input ', input, ' (', origin, '), column ', column_name, ': ',
        chr(39), ambiguous_example, chr(39), ' can be read in two ways. ',
        case
            when column_type in ('time', 'date')
                then 'Write dates as 2026-01-31, or set netwake_date_order to dmy, mdy or ymd.'
            else 'Write numbers as 1234.5, or set netwake_decimal_mark to "." or ",".'
        end
    ) as message
from formats
where ambiguous_example is not null
union all
select
    concat_ws(
        '',
        'netwake input ', input, ', column ', issue_column, ': ', cast(sum(row_count) as string),
        ' row(s) cannot be read, such as ', chr(39), left(min(example), 100), chr(39), '. ', remedy,
        ' To set such rows aside, raise netwake_max_bad_share.'
    ) as message
from shares
where
    issue = 'unparsable_value'
    and bad_share > {{ '%.17e' | format(var('netwake_max_bad_share') | float) }}
group by input, issue_column, remedy
union all
select
    concat_ws(
        '', 'netwake inputs name the experiments ', min(experiment_id), ' and ', max(experiment_id),
        ', which differ only in letter case. Spell them alike, or rename one.'
    ) as message
from counts
group by lower(experiment_id)
having min(experiment_id) != max(experiment_id)
union all
select
    concat_ws(
        '', 'netwake inputs give experiment ', experiment_id, ' the variants ', min(kind), ' and ',
        max(kind), ', which differ only in letter case. Spell them alike, or rename one.'
    ) as message
from counts
where issue is null and experiment_id is not null
group by experiment_id, lower(kind)
having min(kind) != max(kind)
union all
select
    concat_ws(
        '', 'netwake input sessions, column started_at: it holds only dates, so a visit would ',
        'seem to come before the notifications of its day. Give it a time of day, or give ',
        'notifications.sent_at as dates too.'
    ) as message
from counts
where issue is null
having
    sum(case when input = 'sessions' then matched_count end) >= 10
    and sum(case when input = 'sessions' then timed_count end) = 0
    and sum(case when input = 'notifications' then timed_count end) > 0
union all
select
    concat_ws(
        '', 'netwake_segment_by lists ', name, ', which has ', cast(value_count as string),
        ' values, and the limit is 1000. Group them, or leave it out.'
    ) as message
from segments
where value_count > 1000
