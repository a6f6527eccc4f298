-- One row per metric of the metrics input and its term, `value` or `denominator`, with the source
-- that it names. `problem` says what is unknown.

with metrics as (
    select * from {{ ref('stg_netwake__metrics') }}
),

sources as (
    select * from {{ ref('int_netwake__metric_sources') }}
),

products as (
    select distinct product from {{ ref('stg_netwake__notifications') }}
),

terms as (
    select
        metric,
        'value' as term,
        event_name as label,
        coalesce(aggregation, 'sum') as aggregation,
        coalesce(is_downstream, false) as is_downstream,
        product,
        estimator
    from metrics
    union all
    -- An event's sum over itself would be 1, so there the denominator counts: revenue per order.
    select
        metric,
        'denominator' as term,
        denominator_event_name as label,
        case
            when denominator_event_name = event_name and coalesce(aggregation, 'sum') = 'sum'
                then 'count'
            else coalesce(aggregation, 'sum')
        end as aggregation,
        coalesce(is_downstream, false) and denominator_event_name = event_name as is_downstream,
        product,
        estimator
    from metrics
    where denominator_event_name is not null
)

select
    terms.metric,
    terms.term,
    sources.source,
    sources.name,
    terms.aggregation,
    terms.product,
    terms.estimator,
    case
        when sources.source is null
            then
                'no ' || case when terms.is_downstream then 'downstream ' else '' end
                || 'event or outcome is named ' || terms.label
        when terms.product is null or terms.term = 'denominator' then null
        when sources.source <> 'downstream'
            then 'the product ' || terms.product || ' needs is_downstream'
        when products.product is null then 'no notification has the product ' || terms.product
    end as problem
from terms
left join products on terms.product = products.product
left join sources
    on
        (sources.source = 'downstream' or not terms.is_downstream)
        and (
            terms.label in (sources.label, sources.name)
            and (terms.is_downstream or terms.label = sources.label)
            or sources.source = 'outcomes' and lower(terms.label) = sources.name
            or sources.name is null and lower(terms.label) = 'sessions'
            and terms.is_downstream = (sources.source = 'downstream')
        )
qualify row_number() over (
    partition by terms.metric, terms.term
    order by sources.source = 'outcomes', sources.name is null, sources.source, sources.label
) = 1
