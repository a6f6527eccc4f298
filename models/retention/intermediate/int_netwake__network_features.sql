-- One row per snapshot date and member who ever had a connection. Dates are columns until the last
-- step, so that the edges are read once and not once for each date.

{{ config(materialized='view') }}

{%- set dates = netwake_all_rows(ref('int_netwake__snapshot_dates'))
    | map(attribute='snapshot_date') | sort or ['1970-01-05'] %}
{%- set rows = [] %}

with visits as (
    select
        {%- for date in dates %}
            bool_or(week = date '{{ date }}' - 7) as was_active_{{ loop.index }},
        {%- endfor %}
        member_id
    from {{ ref('int_netwake__member_weeks') }}
    group by member_id
),

counts as (
    select
        {%- for date in dates %}
            {%- set is_connected = netwake_is_connected_at('ends', "timestamp '" ~ date ~ "'") %}
            {%- do rows.append([
                "date '" ~ date ~ "'", 'connections_' ~ loop.index, 'active_' ~ loop.index
            ]) %}
            cast(count(case when {{ is_connected }} then 1 end) as int)
                as connections_{{ loop.index }},
            cast(count(
                case when {{ is_connected }} and visits.was_active_{{ loop.index }} then 1 end
            ) as int) as active_{{ loop.index }},
        {%- endfor %}
        ends.member_id
    from {{ ref('int_netwake__connection_ends') }} as ends
    left join visits on ends.other_member_id = visits.member_id
    group by ends.member_id
)

select
    member_id,
    {{ netwake_unnest(['snapshot_date', 'connections', 'active_connections'], rows) }}
from counts
