-- What share of all sessions does each product bring, and by which channel?

select
    product,
    channel,
    is_attributed,
    sum(sessions) as sessions,
    sum(sessions) / sum(sum(sessions)) over () as share
from {{ ref('netwake__session_ecosystem') }}
where segment = 'all'
group by product, channel, is_attributed
order by share desc
