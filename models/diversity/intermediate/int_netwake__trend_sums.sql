-- One row per curve, and per measure with a NULL size for all its curves: the sums for a slope.
-- x and y are centred on their stratum. xy_xx is the sum, over members, of their xy times their xx.

{%- set family = 'outcome, source, population, measure' %}

with cases as (
    select * from {{ ref('int_netwake__diversity_cases') }}
),

strata as (
    select * from {{ ref('int_netwake__diversity_strata') }}
),

centred as (
    select
        {{ family }},
        size,
        cases.member_id,
        cases.x - strata.x_mean as x,
        cases.y - strata.y_mean as y,
        strata.y_variance
    from cases
    inner join strata using ({{ family }}, size, stratum)
),

members as (
    select
        {{ family }},
        size,
        sum(x * x) as xx,
        sum(x * y) as xy,
        sum(x * x * y_variance) as permutation_variance
    from centred
    group by grouping sets (({{ family }}, member_id, size), ({{ family }}, member_id))
)

select
    {{ family }},
    size,
    count(*) as members,
    sum(xx) as xx,
    sum(xy) as xy,
    sum(members.xx * members.xx) as xx_xx,
    sum(members.xy * members.xx) as xy_xx,
    sum(members.xy * members.xy) as xy_xy,
    sum(permutation_variance) as permutation_variance
from members
group by {{ family }}, size
