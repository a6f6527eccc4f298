-- The activity that experiments may count, or look back on. The library applies each member's
-- window. In one process all experiments share these rows; on a cluster each gets its members' own.

{{ config(materialized='view') }}

{%- set is_shared = netwake_partitions() == 1 %}
{%- set members = ref('int_netwake__experiment_members') %}

with activity as (
    select * from {{ ref('int_netwake__metric_activity') }}
),

experiments as (
    select * from {{ ref('int_netwake__experiments') }}
),

periods as (
    select
        min(coalesce(started_at - interval 14 day, timestamp '0001-01-02 00:00:00')) as first_at,
        {% if not is_shared %}
            experiment_id,
        {% endif %}
        max(coalesce(ended_at, timestamp '9999-12-31 00:00:00')) as ended_at
    from experiments
    group by all
)

select
    activity.stream,
    {% if not is_shared %}
        periods.experiment_id,
    {% endif %}
    activity.member_id,
    activity.occurred_at,
    activity.value
from activity
{% if is_shared %}
    cross join periods
{% else %}
    inner join {{ members }} as members on activity.member_id = members.member_id
    inner join periods on members.experiment_id = periods.experiment_id
{% endif %}
where activity.occurred_at >= periods.first_at and activity.occurred_at < periods.ended_at
