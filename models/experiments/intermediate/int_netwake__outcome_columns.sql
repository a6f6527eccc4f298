-- One row per column of the outcomes and experiment that has values of its own in it. A NULL
-- experiment_id stands for the rows that all experiments share.

select
    experiment_id,
    name
from {{ ref('stg_netwake__outcomes') }}
group by experiment_id, name
having experiment_id is null or count(number_value) > 0
