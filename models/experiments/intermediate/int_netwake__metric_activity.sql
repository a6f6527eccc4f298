-- One row per dated series and thing that adds to it. A downstream credit is its actor's, at the
-- time of the notification.

{{ config(materialized='view') }}

with terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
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
    terms.series,
    sessions.member_id,
    sessions.started_at as occurred_at,
    1e0 as value
from sessions
inner join terms on terms.source = 'sessions'
union all
select
    terms.series,
    events.member_id,
    events.occurred_at,
    case when terms.aggregation = 'sum' then events.value else 1e0 end as value
from events
inner join terms on terms.source = 'events' and events.event_name = terms.name
union all
select
    terms.series,
    credits.actor_id as member_id,
    credits.sent_at as occurred_at,
    case when terms.aggregation = 'sum' then credits.value else credits.event_count end as value
from credits
inner join terms
    on terms.source = 'downstream' and credits.event_name is not distinct from terms.name
where terms.product is null or terms.product = credits.product
