-- One row per product to fit. The products of a batch share one process and one copy of the graph.

{%- set settings = netwake_adoption_settings() %}
{%- set limit = settings.max_products | int %}

with adoptions as (
    select * from {{ ref('stg_netwake__adoptions') }}
),

products as (
    {% for product in settings.products %}
        -- Listed, a product without adopters gets a status, so that a wrong name shows.
        select distinct {{ netwake_literal(product) }} as product from adoptions
        {% if not loop.last %}union{% endif %}
    {% else %}
        select distinct product from adoptions
    {% endfor %}
),

numbered as (
    select
        product,
        row_number() over (order by product) as place
    from products
)

select
    product,
    case
        when place > {{ limit }}
            then {{ netwake_raise(netwake_literal(
                'There are over ' ~ limit ~ ' products to fit, and each costs two fits of the graph.'
                ~ ' List some in netwake_adoption_products, or raise netwake_adoption_max_products.'
            )) }}
        else cast(floor((place - 1) / 8) as bigint)
    end as batch
from numbered
