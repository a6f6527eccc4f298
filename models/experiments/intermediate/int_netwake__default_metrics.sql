-- One row per metric that needs no definition.

with sources as (
    select * from {{ ref('int_netwake__metric_sources') }}
),

metrics as (
    select * from {{ ref('stg_netwake__metrics') }}
),

known_names as (
    select 'pre_' || lower(label) as pre_name from sources
    union
    select 'pre_' || lower(metric) as pre_name from metrics
),

candidates as (
    select
        label,
        source,
        name,
        'sum' as aggregation,
        0 as wait_days
    from sources
    where
        is_default
        and case
            when source = 'outcomes' then name not in (select k.pre_name from known_names as k)
            else name is null or not exists (select 1 from metrics)
        end
    union all
    select
        'weekly_active' as label,
        source,
        name,
        'any' as aggregation,
        7 as wait_days
    from sources
    where source = 'sessions'
),

-- Of two with one name, a column of the outcomes keeps it, and the other says where it is from.
ranked as (
    select
        *,
        row_number() over (
            partition by label order by source <> 'outcomes', name is not null, source
        ) as place
    from candidates
)

select
    case when place = 1 then label else label || ' (' || source || ')' end as metric,
    source,
    name,
    aggregation,
    wait_days
from ranked
