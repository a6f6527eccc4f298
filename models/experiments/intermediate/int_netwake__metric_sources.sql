-- One row per quantity that a metric can be made of. `label` is the name that users know it by,
-- and `name` is its event or column, or NULL for sessions.

with sessions as (
    select * from {{ ref('stg_netwake__sessions') }}
),

events as (
    select * from {{ ref('stg_netwake__events') }}
),

notifications as (
    select * from {{ ref('stg_netwake__notifications') }}
),

outcome_columns as (
    select * from {{ ref('int_netwake__outcome_columns') }}
),

activity as (
    select
        'sessions' as source,
        cast(null as string) as name,
        true as is_in_sessions
    where exists (select 1 from sessions)
    union all
    select
        'events' as source,
        event_name as name,
        count(session_id) > 0 as is_in_sessions
    from events
    group by event_name
)

select
    source,
    name,
    coalesce(name, 'sessions') as label,
    true as is_default
from activity
union all
select
    'downstream' as source,
    name,
    {{ netwake_downstream_metric('name') }} as label,
    is_in_sessions as is_default
from activity
where exists (select 1 from notifications) and exists (select 1 from sessions)
union all
select distinct
    'outcomes' as source,
    name,
    name as label,
    true as is_default
from outcome_columns
