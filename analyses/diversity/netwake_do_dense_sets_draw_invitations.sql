-- Do recommendations who know each other draw more invitations? A negative slope says yes: it is
-- the change in the invitation rate from a clique to a set of strangers of the same size.

select
    source,
    population,
    slope,
    slope_ci_lower,
    slope_ci_upper,
    adjusted_p_value,
    status
from {{ ref('netwake__diversity_trends') }}
where outcome = 'invitation' and measure = 'aggregate' and size is null
order by source, population
