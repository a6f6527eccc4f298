-- One row per member that the models learn from, numbered in a random order that the seed and
-- the id alone decide, on any engine and with either id type.

{{ config(tags='fit') }}

{%- set members = ref('int_netwake__members') %}

with drawn as (
    select
        member_id,
        md5({{ netwake_literal(var('netwake_seed') ~ ':') }} || cast(member_id as string)) as lot
    from {{ members }}
    order by lot
    limit {{ netwake_retention_setting('netwake_retention_sample') }}
),

population as (
    select count(*) as members from {{ members }}
)

select
    drawn.member_id,
    cast(row_number() over (order by drawn.lot) as int) as member_number,
    population.members * 1e0 / count(*) over () as stands_for
from drawn
cross join population
