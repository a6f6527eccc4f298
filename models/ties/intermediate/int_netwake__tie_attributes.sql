-- One row per member of period 1 and attribute that the regressions use.

{%- set is_listed = var('netwake_tie_attributes', 'all') != 'all' %}
{%- set listed = netwake_names_var('netwake_tie_attributes') if is_listed else [] %}

with attributes as (
    select * from {{ ref('stg_netwake__member_attributes') }}
),

ties as (
    select * from {{ ref('netwake__ties') }}
    where period = 1 and context = 'all'
),

members as (
    select member_id from ties
    union
    select other_member_id as member_id from ties
),

names as (
    select distinct name from attributes
),

listed as (
    select name from names
    where {{ not is_listed }}
    {% for name in listed %}
        union
        select {{ netwake_literal(name) }} as name
    {% endfor %}
),

chosen as (
    select
        case
            when names.name is not null then listed.name
            else {{ netwake_raise(
                "'netwake_tie_attributes lists ' || listed.name || ', which is no attribute of members.'"
            ) }}
        end as name
    from listed
    left join names on listed.name = names.name
)

select
    attributes.member_id,
    attributes.name,
    attributes.number_value,
    attributes.text_value,
    attributes.is_category
from attributes
inner join members on attributes.member_id = members.member_id
inner join chosen on attributes.name = chosen.name
