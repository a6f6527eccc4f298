-- One row per curve, and per measure with a NULL size for all its curves: the sums for a slope.
-- x and y are centred on their stratum. xy_xx is the sum, over members, of their xy times their xx.

{%- set family = 'outcome, source, population, measure' %}

with cases as (
    select * from {{ ref('int_netwake__diversity_cases') }}
),

strata as (
    select * from {{ ref('int_netwake__diversity_strata') }}
),

by_size as (
    select
        cases.outcome,
        cases.source,
        cases.population,
        cases.measure,
        cases.size,
        cases.member_id,
        sum(power(cases.x - strata.x_mean, 2)) as own_xx,
        sum((cases.x - strata.x_mean) * (cases.y - strata.y_mean)) as own_xy,
        sum(power(cases.x - strata.x_mean, 2) * strata.y_variance) as own_variance
    from cases
    inner join strata on {{ netwake_in_stratum('cases', 'strata') }}
    group by all
),

members as (
    select * from by_size
    union all
    select
        {{ family }},
        cast(null as bigint) as size,
        member_id,
        sum(own_xx) as own_xx,
        sum(own_xy) as own_xy,
        sum(own_variance) as own_variance
    from by_size
    group by {{ family }}, member_id
)

select
    {{ family }},
    size,
    count(*) as members,
    sum(own_xx) as xx,
    sum(own_xy) as xy,
    sum(own_xx * own_xx) as xx_xx,
    sum(own_xy * own_xx) as xy_xx,
    sum(own_xy * own_xy) as xy_xy,
    sum(own_variance) as permutation_variance
from members
group by {{ family }}, size
