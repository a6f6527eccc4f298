-- The gate. One row per input, issue and column; the row with no issue counts the sound rows.
-- Wrong input raises here, and every staging model waits for this one, so no output changes.

{%- set max_bad_share = var('netwake_max_bad_share') | float %}
{%- do netwake_check_listed_columns('netwake_segment_by', ['members']) %}
{%- do netwake_check_listed_columns('netwake_categorical', ['members', 'member_snapshots']) %}

with sources as (
    select * from {{ ref('int_netwake__input_sources') }}
),

formats as (
    select * from {{ ref('int_netwake__input_formats') }}
),

counts as (
    {% for input in netwake_inputs() %}
        {{ netwake_count_issues(input) }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

shares as (
    select
        *,
        sum(case when issue = 'unparsable_value' then row_count else 0 end) over by_input
        / nullif(sum(row_count) over by_input, 0) as bad_share
    from counts
    window by_input as (partition by input)
),

-- Spark's concat gives NULL where any piece is, which would let the fault through.
faults as (
    select
        concat_ws(
            '',
            'netwake input ', input, ' (', origin, '), column ', column_name, ': ',
            chr(39), ambiguous_example, chr(39), ' can be read in two ways. ',
            case
                when column_type in ('time', 'date')
                    then 'Write dates as 2026-01-31, or set netwake_date_order to dmy or mdy.'
                else 'Write numbers as 1234.5, or set netwake_decimal_mark to "." or ",".'
            end
        ) as message
    from formats
    where ambiguous_example is not null
    union all
    select
        concat_ws(
            '',
            'netwake input ', input, ', column ', issue_column, ': ', cast(row_count as string),
            ' row(s) cannot be read, such as ', chr(39), left(example, 100), chr(39), '. ', remedy,
            ' To set such rows aside, raise netwake_max_bad_share.'
        ) as message
    from shares
    where issue = 'unparsable_value' and bad_share > {{ '%.17e' | format(max_bad_share) }}
),

verdict as (
    select min(message) as message from faults
)

select
    sources.input,
    sources.source,
    sources.run_id,
    shares.issue,
    shares.issue_column,
    shares.example,
    shares.first_at,
    shares.last_at,
    case
        when verdict.message is not null then {{ netwake_raise('verdict.message') }}
        else shares.row_count
    end as row_count
from sources
left join shares on sources.input = shares.input
cross join verdict
