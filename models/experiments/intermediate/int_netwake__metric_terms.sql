-- One row per metric and term, `value` or `denominator`. `series` numbers the term, and the next
-- number is that of its earlier value. Terms that add up the same activity share a `stream`, and
-- stream 0 is the sessions.

with defined as (
    select * from {{ ref('int_netwake__defined_terms') }}
),

defaults as (
    select * from {{ ref('int_netwake__default_metrics') }}
),

sources as (
    select * from {{ ref('int_netwake__metric_sources') }}
),

terms as (
    select
        metric,
        term,
        source,
        name,
        aggregation,
        product,
        estimator,
        0 as wait_days,
        min(problem) over (partition by metric) as problem
    from defined
    union all
    select
        defaults.metric,
        'value' as term,
        defaults.source,
        defaults.name,
        defaults.aggregation,
        cast(null as string) as product,
        cast(null as string) as estimator,
        defaults.wait_days,
        cast(null as string) as problem
    from defaults
    anti join defined on defaults.metric = defined.metric
),

counted as (
    select count(distinct metric) as total from terms
)

select
    {{ netwake_within_limit(
        'cast(2 * row_number() over (order by terms.metric, terms.term) as int)',
        'counted.total', 5000, 'metrics',
        'Check that event_name holds no ids, or list the metrics you want in the metrics input.'
    ) }} as series,
    case
        when terms.source = 'sessions' then 0
        when terms.source is null or terms.source <> 'outcomes'
            then
                cast(dense_rank() over (
                    order by terms.source, terms.name, terms.product, terms.aggregation = 'sum'
                ) as int)
    end as stream,
    terms.metric,
    terms.term,
    terms.source,
    terms.name,
    terms.aggregation,
    terms.product,
    terms.wait_days,
    terms.problem,
    earlier.name as pre_outcome,
    count(*) over (partition by terms.metric) > 1 as is_ratio,
    case
        when terms.estimator <> 'cuped' then terms.estimator
        when terms.source = 'downstream' then 'winsorized'
        else 'raw'
    end as base_estimator,
    coalesce(terms.estimator, base_estimator) as primary_estimator
from terms
cross join counted
left join sources as earlier
    on
        earlier.source = 'outcomes'
        and earlier.name = 'pre_' || case
            when terms.source = 'outcomes' then terms.name
            when terms.term = 'value' then lower(terms.metric)
        end
