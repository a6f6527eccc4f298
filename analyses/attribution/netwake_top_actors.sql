-- Whose actions bring the most visits, and what share of all actors' credit is theirs?

select
    actor_id,
    sum(value) as downstream_sessions,
    sum(value) / sum(sum(value)) over () as share
from {{ ref('netwake__actor_daily') }}
where metric = 'downstream_sessions' and is_complete
group by actor_id
order by downstream_sessions desc, actor_id asc
limit 100
