-- One row per experiment, member and thing to segment by, as it stood before the experiment began.

{{ config(materialized='view') }}

{%- set segment_by = netwake_names_var('netwake_segment_by') %}

{#- No import CTE: DuckDB would copy every member into one that is read twice. #}
{%- set members = ref('int_netwake__experiment_members') %}

with experiments as (
    select * from {{ ref('int_netwake__experiments') }}
),

attributes as (
    select * from {{ ref('stg_netwake__member_attributes') }}
    where name in (null{% for name in segment_by %}, {{ netwake_literal(name) }}{% endfor %})
),

sessions as (
    select * from {{ ref('stg_netwake__sessions') }}
),

social_capital as (
    select * from {{ ref('int_netwake__social_capital') }}
),

built_in as (
    select
        experiments.experiment_id,
        sessions.member_id,
        'engagement' as segment_name,
        cast(count(*) as double) as number_value
    from sessions
    inner join {{ members }} as members on sessions.member_id = members.member_id
    inner join experiments on members.experiment_id = experiments.experiment_id
    where
        sessions.started_at < experiments.started_at
        and sessions.started_at >= experiments.started_at - interval 14 day
    group by experiments.experiment_id, sessions.member_id
    union all
    select
        experiment_id,
        member_id,
        'social_capital' as segment_name,
        social_capital as number_value
    from social_capital
)

select
    experiment_id,
    member_id,
    segment_name,
    number_value,
    cast(null as string) as text_value,
    true as is_zero_if_absent
from built_in
union all
select
    members.experiment_id,
    members.member_id,
    case
        when attributes.name in ('all', 'engagement', 'social_capital')
            then attributes.name || ' (attribute)'
        else attributes.name
    end as segment_name,
    attributes.number_value,
    attributes.text_value,
    false as is_zero_if_absent
from {{ members }} as members
inner join attributes on members.member_id = attributes.member_id
