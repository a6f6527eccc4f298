-- One row per member and attribute in netwake_segment_by. Each attribute keeps its 20 commonest
-- values, so that a column of cities does not ask for thousands of fits.

{{ config(materialized='view') }}

with attributes as (
    select
        member_id,
        name,
        coalesce(text_value, '(missing)') as value
    from {{ ref('stg_netwake__member_attributes') }}
    where
        name in (
            null
            {%- for name in netwake_names_var('netwake_segment_by') %}
                , {{ netwake_literal(name) }}  -- noqa: LT04
            {%- endfor %}
        )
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
