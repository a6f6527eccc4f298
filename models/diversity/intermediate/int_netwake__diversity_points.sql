-- One row per curve and value of its measure, with the sums that its interval needs.

{%- set curve = 'outcome, source, population, measure, size' %}

with cases as (
    select * from {{ ref('int_netwake__diversity_cases') }}
),

strata as (
    select * from {{ ref('int_netwake__diversity_strata') }}
),

members as (
    select
        cases.outcome,
        cases.source,
        cases.population,
        cases.measure,
        cases.size,
        -- The nudge sends a half upwards however it was rounded.
        case cases.measure
            when 'aggregate' then floor(cases.x * 10 + 0.500000001e0) / 1e1
            when 'social_capital' then floor(cases.x + 0.500000001e0)
            else cases.x
        end as measure_value,
        cases.member_id,
        strata.min_size,
        strata.max_size,
        count(*) as n,
        sum(cases.y) as total,
        sum(strata.y_mean) as expected
    from cases
    inner join strata on {{ netwake_in_stratum('cases', 'strata') }}
    group by all
),

points as (
    select
        {{ curve }},
        measure_value,
        min_size,
        max_size,
        count(*) as members,
        cast(sum(n) as bigint) as observations,
        sum(total) / sum(n) as rate,
        sum(total) / nullif(sum(expected), 0) as relative_rate,
        sum(1e0 * n * n) as squared_counts,
        sum(total * total) as squared_totals,
        sum(total * n) as totals_by_counts
    from members
    group by {{ curve }}, measure_value, min_size, max_size
)

select
    *,
    squared_totals - 2 * rate * totals_by_counts + rate * rate * squared_counts as squared_errors
from points
