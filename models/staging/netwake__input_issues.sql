-- One row per input, issue and column: the rows that were set aside, and the files not read.

with checks as (
    select * from {{ ref('int_netwake__input_checks') }}
),

repeated_keys as (
    select * from {{ ref('int_netwake__repeated_keys') }}
),

files as (
    select * from {{ ref('int_netwake__input_files') }}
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
