-- The gate. One row per input, issue and column; the row with no issue counts the sound rows.
-- Wrong input raises here, and every staging model waits for this one, so no output changes.

with sources as (
    select * from {{ ref('int_netwake__input_sources') }}
),

counts as (
    select * from {{ ref('int_netwake__input_counts') }}
),

faults as (
    select * from {{ ref('int_netwake__input_faults') }}
    order by message
    limit 20
),

verdict as (
    select string_agg(message, chr(10)) as message from faults
),

issues as (
    select
        input,
        case when is_late then 'stray_time' else issue end as issue,
        issue_column,
        sum(row_count) as row_count,
        min(case when is_late then cast(activity_day as string) else example end) as example,
        min(first_at) filter (where not is_early) as first_at,
        max(last_at) as last_at
    from counts
    group by all
    union all
    -- These rows stay. One row a kind, so that staging can name them.
    select
        input,
        'empty_amount' as issue,
        amount_column as issue_column,
        sum(row_count - amount_count) as row_count,
        kind as example,
        null as first_at,
        null as last_at
    from counts
    where issue is null and not is_late
    group by input, amount_column, kind
    having sum(amount_count) between 1 and sum(row_count) - 1
)

select
    sources.input,
    sources.source,
    sources.run_id,
    issues.issue,
    issues.issue_column,
    issues.example,
    issues.first_at,
    issues.last_at,
    case
        when verdict.message is not null then {{ netwake_raise('verdict.message') }}
        else cast(coalesce(issues.row_count, 0) as bigint)
    end as row_count
from sources
left join issues on sources.input = issues.input
cross join verdict
