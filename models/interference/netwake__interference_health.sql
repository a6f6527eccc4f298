-- One row per experiment: whether spillover makes its plain readout misleading.

with health as (
    select * from {{ ref('netwake__experiment_health') }}
),

fit as (
    select * from {{ ref('int_netwake__interference_fit') }}
),

downstream as (
    select distinct results.experiment_id
    from {{ ref('netwake__experiment_results') }} as results
    inner join {{ ref('int_netwake__metric_terms') }} as terms on results.metric = terms.metric
    where
        terms.source = 'downstream' and results.is_primary and results.segment_name = 'all'
        and results.adjusted_p_value < 0.05
),

-- What a member-level comparison sees, and what it misses.
evidence as (
    select
        missed.experiment_id,
        missed.variant,
        missed.metric,
        missed.effect_type,
        missed.effect as missed_effect,
        coalesce(missed.member_effect, seen.effect) as direct_effect,
        missed.adjusted_p_value,
        missed.status,
        -- Clear findings share the smallest p-value that the permutations can give.
        round(abs(missed.effect) / nullif(missed.effect_se, 0), 6) as standard_errors,
        missed.adjusted_p_value < 0.05 as is_found,
        is_found and coalesce(abs(missed.effect) >= 0.1 * abs(direct_effect), true) as is_misleading
    from fit as missed
    left join fit as seen
        on
            missed.experiment_id = seen.experiment_id
            and missed.variant = seen.variant
            and missed.metric = seen.metric
            and seen.effect_type = 'direct'
    where missed.effect_type in ('spillover', 'difference')
),

strongest as (
    select
        *,
        count(case when is_misleading then 1 end) over (partition by experiment_id) as misleading
    from evidence
    qualify row_number() over (
        partition by experiment_id
        order by
            is_misleading desc nulls last, adjusted_p_value asc nulls last,
            standard_errors desc nulls last, effect_type asc, metric asc, variant asc
    ) = 1
)

select
    health.experiment_id,
    health.status as health_status,
    case
        when strongest.effect_type = 'difference' then 'two_part'
        when health.is_clustered then 'cluster'
        else 'member'
    end as design,
    coalesce(strongest.misleading, 0) as misleading_results,
    case when strongest.is_found then strongest.variant end as variant,
    case when strongest.is_found then strongest.metric end as metric,
    case when strongest.is_found then strongest.direct_effect end as direct_effect,
    case when strongest.is_found then strongest.missed_effect end as missed_effect,
    strongest.adjusted_p_value,
    case
        when strongest.is_misleading then 'misleading'
        when strongest.is_found then 'small_spillover'
        when strongest.status = 'ok' and downstream.experiment_id is not null
            then 'downstream_effect'
        else coalesce(strongest.status, 'nothing_to_test')
    end as status
from health
left join strongest on health.experiment_id = strongest.experiment_id
left join downstream on health.experiment_id = downstream.experiment_id
