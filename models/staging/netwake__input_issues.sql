-- One row per input, issue and column: the rows that are set aside or in doubt, and the files
-- that are not read.

with checks as (
    select * from {{ ref('int_netwake__input_checks') }}
),

counts as (
    select * from {{ ref('int_netwake__input_counts') }}
),

repeated_keys as (
    select * from {{ ref('int_netwake__repeated_keys') }}
),

files as (
    select * from {{ ref('int_netwake__input_files') }}
),

posts as (
    select * from {{ ref('stg_netwake__posts') }}
),

spellings as (
    select
        sum(row_count) as row_count,
        concat_ws(', ', min(kind), max(kind)) as example
    from counts
    where input = 'events' and issue is null and not is_late
    group by lower(kind)
    having min(kind) != max(kind)
)

select
    input,
    issue,
    issue_column as column_name,
    cast(sum(row_count) as bigint) as row_count,
    min(example) as example
from checks
where issue is not null
group by input, issue, issue_column
union all
select
    'events' as input,
    'two_spellings' as issue,
    'event_name' as column_name,
    cast(sum(row_count) as bigint) as row_count,
    min(example) as example
from spellings
having count(*) > 0
union all
select
    input,
    'repeated_key' as issue,
    cast(null as string) as column_name,
    cast(sum(extra_count) as bigint) as row_count,
    min(example) as example
from repeated_keys
group by input
union all
select
    'data_dir' as input,
    'unknown_file' as issue,
    cast(null as string) as column_name,
    count(*) as row_count,
    min(origin) as example
from files
where input is null
having count(*) > 0
union all
select
    'posts' as input,
    'response_without_query' as issue,
    'thread_id' as column_name,
    count(*) as row_count,
    cast(min(posts.thread_id) as string) as example
from posts
anti join posts as queries on posts.thread_id = queries.thread_id and queries.post_type = 'query'
having count(*) > 0
