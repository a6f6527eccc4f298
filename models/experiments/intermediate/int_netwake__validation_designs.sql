-- One row per validation and side: its experiment, and what is wrong, if anything.

with validations as (
    select * from {{ ref('stg_netwake__validations') }}
),

health as (
    select * from {{ ref('netwake__experiment_health') }}
),

arms as (
    select
        experiment_id,
        count(*) as arm_count
    from {{ ref('int_netwake__experiment_arms') }}
    group by experiment_id
),

-- A validation reads sessions and notifications alone, which every downstream metric needs.
logs as (
    select
        experiment_id,
        bool_and(has_partial_logs) as is_partial
    from {{ ref('int_netwake__experiment_metrics') }}
    where is_downstream
    group by experiment_id
),

products as (
    select distinct product from {{ ref('stg_netwake__notifications') }}
),

sides as (
    select
        *,
        'recipient' as side,
        recipient_experiment_id as experiment_id
    from validations
    union all
    select
        *,
        'actor' as side,
        actor_experiment_id as experiment_id
    from validations
    where design = 'dual'
),

checked as (
    select
        sides.*,
        health.control_variant,
        case
            when sides.experiment_id is null then 'missing_experiment'
            when health.experiment_id is null then 'unknown_experiment'
            when sides.side = 'actor' and sides.experiment_id = sides.recipient_experiment_id
                then 'same_experiment'
            when products.product is null then 'unknown_product'
            when arms.arm_count > 2 then 'several_treatments'
            when health.status = 'partial_logs' and not logs.is_partial then 'ok'
            else health.status
        end as status
    from sides
    left join health on sides.experiment_id = health.experiment_id
    left join arms on sides.experiment_id = arms.experiment_id
    left join logs on sides.experiment_id = logs.experiment_id
    left join products on sides.product = products.product
)

select
    validation,
    side,
    design,
    product,
    experiment_id,
    control_variant,
    status,
    case status
        when 'ok' then null
        when 'missing_experiment' then 'The dual design needs an actor_experiment_id.'
        when 'unknown_experiment' then 'No experiment is named ' || experiment_id || '.'
        when 'same_experiment' then experiment_id || ' cannot randomize both sides.'
        when 'unknown_product' then 'No notification has the product ' || product || '.'
        when 'several_treatments' then experiment_id || ' has more than two arms.'
        else 'See netwake__experiment_problems for ' || experiment_id || '.'
    end as problem,
    -- A suspect split, start or log is reported beside the numbers, as in the readout.
    bool_and(status in ('ok', 'split_mismatch', 'start_unknown', 'partial_logs'))
        over (partition by validation) as is_usable
from checked
