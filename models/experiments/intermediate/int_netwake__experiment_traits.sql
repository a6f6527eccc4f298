-- One row per experiment, member and thing to segment by, as it stood before the experiment began.
-- The library adds engagement, from the sessions.

{{ config(materialized='view') }}

{%- set segment_by = netwake_names_var('netwake_segment_by') %}

with members as (
    select * from {{ ref('int_netwake__experiment_members') }}
),

attributes as (
    select * from {{ ref('stg_netwake__member_attributes') }}
    where name in (null{% for name in segment_by %}, {{ netwake_literal(name) }}{% endfor %})
),

social_capital as (
    select * from {{ ref('int_netwake__social_capital') }}
)

select
    experiment_id,
    member_id,
    'social_capital' as segment_name,
    social_capital as number_value,
    cast(null as string) as text_value,
    true as is_zero_if_absent
from social_capital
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
from members
inner join attributes on members.member_id = attributes.member_id
