-- One row. Stops the models that hold the whole graph in memory before they read too large a one.

{%- set limit = var('netwake_interference_max_edges', 100000000) | int %}

select
    count(*) as edges,
    case
        when count(*) > {{ limit }}
            then {{ netwake_raise(netwake_literal(
                'The graph has over ' ~ limit ~ ' connections, and each takes about 200 bytes of'
                ~ ' memory. Raise netwake_interference_max_edges, or --exclude tag:interference.'
            )) }}
        else 'ok'
    end as status
from {{ ref('stg_netwake__connections') }}
