-- One row per member and attribute in netwake_segment_by. Each attribute keeps its 20 commonest
-- values, so that a column of cities does not ask for thousands of fits. Someone outside the
-- members input has every attribute missing, so an attribute's cohorts add up to `all`.

{{ config(materialized='view') }}

with given as (
    select * from {{ ref('stg_netwake__member_attributes') }}
    where
        name in (
            null
            {%- for name in netwake_names_var('netwake_segment_by') %}
                , {{ netwake_literal(name) }}  -- noqa: LT04
            {%- endfor %}
        )
),

names as (
    select distinct name from given
),

attributes as (
    select
        members.member_id,
        names.name,
        coalesce(given.text_value, '(missing)') as value
    from {{ ref('int_netwake__members') }} as members
    cross join names
    left join given on members.member_id = given.member_id and names.name = given.name
),

ranked as (
    select
        name,
        value,
        row_number() over (partition by name order by count(*) desc, value asc) as place
    from attributes
    group by name, value
)

select
    attributes.member_id,
    ranked.name || '=' || case when ranked.place <= 20 then ranked.value else '(other)' end
        as cohort
from attributes
inner join ranked on attributes.name = ranked.name and attributes.value = ranked.value
