-- One row: the size of the work. Past a limit it raises, before any snapshot or fit.

{%- set limits = [
    ('features', 300, 'features', 'Leave some columns out of members or member_snapshots.'),
    ('levers', 50, 'actionable features', 'Mark fewer as is_actionable in the features input.'),
    ('cohorts', 250, 'cohorts', 'List fewer attributes in netwake_segment_by.'),
    (
        'sampled_values', 500000000, 'values to learn from (sampled members x dates x features)',
        'Lower netwake_retention_sample or netwake_retention_weeks.',
    ),
] %}

with features as (
    select
        count(column_name) as features,
        count(case when is_actionable then column_name end) as levers
    from {{ ref('int_netwake__features') }}
),

cohorts as (
    select count(distinct cohort) as cohorts from {{ ref('int_netwake__member_cohorts') }}
),

dates as (
    select count(*) as dates from {{ ref('int_netwake__snapshot_dates') }}
),

members as (
    select least(count(*), {{ netwake_retention_setting('netwake_retention_sample') }}) as sampled
    from {{ ref('int_netwake__members') }}
),

sizes as (
    select
        features.features,
        features.levers,
        cohorts.cohorts,
        dates.dates,
        members.sampled * dates.dates * features.features as sampled_values
    from features
    cross join cohorts
    cross join dates
    cross join members
)

select
    *,
    case
        -- Without sessions there is no work to refuse.
        when dates = 0 then true
        {%- for size, most, words, remedy in limits %}
            when {{ size }} > {{ most }}
                then {{ netwake_raise(
                    "'Retention has ' || cast(" ~ size ~ " as string) || ' " ~ words
                    ~ ', and its limit is ' ~ most ~ '. ' ~ remedy ~ "'"
                ) }}
        {%- endfor %}
        else true
    end as is_within_limits
from sizes
