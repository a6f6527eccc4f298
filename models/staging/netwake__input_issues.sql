-- One row per input, issue and column: the rows that were set aside, and the files not read.

with checks as (
    select * from {{ ref('int_netwake__input_checks') }}
),

repeated_keys as (
    select * from {{ ref('int_netwake__repeated_keys') }}
),

files as (
    select * from {{ ref('int_netwake__input_files') }}
),

posts as (
    select * from {{ ref('stg_netwake__posts') }}
)

select
    input,
    issue,
    issue_column as column_name,
    row_count,
    example
from checks
where issue is not null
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
