-- One row per experiment, metric and term: `value`, and any of `denominator`, `pre_value` and
-- `pre_denominator`. A shared series is a column of the outcomes that is the same for every
-- experiment, and is stored once.

with experiments as (
    select * from {{ ref('int_netwake__experiments') }}
),

terms as (
    select * from {{ ref('int_netwake__metric_terms') }}
),

metrics as (
    select * from {{ ref('int_netwake__experiment_metrics') }}
),

outcome_columns as (
    select * from {{ ref('int_netwake__outcome_columns') }}
),

series as (
    select
        metric,
        term,
        series,
        stream,
        case when source = 'outcomes' then name end as outcome,
        aggregation
    from terms
    union all
    select
        metric,
        'pre_' || term as term,
        series + 1 as series,
        stream,
        pre_outcome as outcome,
        aggregation
    from terms
    where pre_outcome is not null or source <> 'outcomes'
)

select
    metrics.experiment_id,
    metrics.metric,
    metrics.is_ratio,
    metrics.wait_days,
    metrics.base_estimator,
    metrics.primary_estimator,
    metrics.first_start,
    metrics.last_start,
    metrics.has_partial_logs,
    metrics.status,
    series.term,
    series.series,
    series.stream,
    series.outcome,
    series.aggregation,
    series.outcome is not null and own.name is null as is_shared
from metrics
inner join experiments on metrics.experiment_id = experiments.experiment_id
inner join series on metrics.metric = series.metric
left join outcome_columns as own
    on experiments.experiment_id = own.experiment_id and series.outcome = own.name
left join outcome_columns as shared
    on shared.experiment_id is null and series.outcome = shared.name
where
    series.term not like 'pre%'
    or coalesce(own.name, shared.name) is not null
    or (series.outcome is null and experiments.started_at is not null)
-- A column that only other experiments have is no metric of this one.
qualify bool_or(
    series.term = 'value'
    and (series.outcome is null or coalesce(own.name, shared.name) is not null)
) over (partition by metrics.experiment_id, metrics.metric)
