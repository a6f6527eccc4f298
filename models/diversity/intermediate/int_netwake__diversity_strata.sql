-- One row per curve and exact set size or degree: what is usual there.

with cases as (
    select * from {{ ref('int_netwake__diversity_cases') }}
)

select
    outcome,
    source,
    population,
    measure,
    size,
    stratum,
    count(*) as observations,
    -- A mean of equal doubles can miss them by a rounding error, which would pass for a spread.
    case when min(x) = max(x) then min(x) else avg(x) end as x_mean,
    case when min(y) = max(y) then min(y) else avg(y) end as y_mean,
    case when min(y) = max(y) then 0e0 else var_samp(y) end as y_variance,
    min(stratum) over (partition by outcome, source, population, measure, size) as min_size,
    max(stratum) over (partition by outcome, source, population, measure, size) as max_size
from cases
group by outcome, source, population, measure, size, stratum
