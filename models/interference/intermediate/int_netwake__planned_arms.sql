-- One row per experiment and variant in netwake_planned_experiments.

with arms as (
    select
        cast(null as string) as experiment_id,
        cast(null as string) as design,
        cast(null as string) as variant,
        cast(null as double) as share
    {% for experiment_id, design, variant, share in netwake_planned_arms() %}
        union all
        select
            {{ netwake_literal(experiment_id) }} as experiment_id,
            {{ netwake_literal(design) }} as design,
            {{ netwake_literal(variant) }} as variant,
            cast('{{ share }}' as double) as share
    {% endfor %}
)

select
    experiment_id,
    design,
    variant,
    share / sum(share) over (partition by experiment_id) as expected_share
from arms
where experiment_id is not null
