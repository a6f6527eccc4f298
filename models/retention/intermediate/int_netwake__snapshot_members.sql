-- One row per snapshot date and member known before it, with their profile. Someone outside the
-- members input is known from their first session: listing them earlier would give away that they
-- come. The current snapshot holds everyone.

-- depends_on: {{ ref('int_netwake__features') }}
{{ config(materialized='view') }}

with attributes as (
    select member_id{{ netwake_pivot_features('attribute') }}
    from {{ ref('stg_netwake__member_attributes') }}
    group by member_id
),

first_visits as (
    select
        member_id,
        min(first_date) as first_date
    from {{ ref('int_netwake__member_weeks') }}
    group by member_id
),

members as (
    select
        everyone.member_id,
        {%- for feature in netwake_features('attribute') %}
            attributes.{{ feature.column_name }},
        {%- endfor %}
        cast(everyone.joined_at as date) as joined_date,
        case
            when listed.member_id is null then first_visits.first_date
            else coalesce(cast(everyone.joined_at as date), date '1900-01-01')
        end as known_date
    from {{ ref('int_netwake__members') }} as everyone
    left join {{ ref('stg_netwake__members') }} as listed on everyone.member_id = listed.member_id
    left join attributes on everyone.member_id = attributes.member_id  -- noqa: ST11
    left join first_visits on everyone.member_id = first_visits.member_id
)

select
    members.*,
    dates.*  -- noqa: AM04
from members
cross join {{ ref('int_netwake__snapshot_dates') }} as dates
where members.known_date < dates.snapshot_date or dates.split = 'current'
