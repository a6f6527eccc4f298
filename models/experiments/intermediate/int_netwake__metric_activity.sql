-- One row per stream and thing that adds to it. A downstream credit is its actor's, at the
-- time of the notification.

{{ config(materialized='view') }}

with streams as (
    select distinct
        stream,
        source,
        name,
        product,
        aggregation = 'sum' as is_sum
    from {{ ref('int_netwake__metric_terms') }}
    where problem is null
),

sessions as (
    select * from {{ ref('stg_netwake__sessions') }}
),

events as (
    select * from {{ ref('stg_netwake__events') }}
),

credits as (
    select * from {{ ref('int_netwake__actor_credits') }}
)

select
    0 as stream,
    member_id,
    started_at as occurred_at,
    1e0 as value
from sessions
union all
select
    streams.stream,
    events.member_id,
    events.occurred_at,
    case when streams.is_sum then events.value else 1e0 end as value
from events
inner join streams on streams.source = 'events' and events.event_name = streams.name
union all
select
    streams.stream,
    credits.actor_id as member_id,
    credits.sent_at as occurred_at,
    case when streams.is_sum then credits.value else credits.event_count end as value
from credits
inner join streams
    on streams.source = 'downstream' and credits.event_name is not distinct from streams.name
where streams.product is null or streams.product = credits.product
