-- One row per curve and case on it: a recommendation set, or a member in a band of degrees.
-- x is the measure, y the outcome, and the stratum the exact set size or degree.

{{ config(materialized='view') }}

{%- set wanted = var('netwake_band_members', 1000) %}
{%- if not (wanted | string).isdecimal() or wanted | int < 1 %}
    {{ exceptions.raise_compiler_error(
        "netwake_band_members is '" ~ wanted ~ "'. Set it to a whole number from 1.") }}
{%- endif %}

with sets as (
    select * from {{ ref('netwake__recommendation_sets') }}
    where status in ('ok', 'time_unknown')
),

networks as (
    select
        *,
        abs(degree - band) as distance
    from {{ ref('int_netwake__week_networks') }}
),

set_measures as (
    select
        *,
        {{ netwake_unnest(['measure', 'x'], [
            ["'components'", 'cast(components as double)'],
            ["'triangles'", 'cast(triangles as double)'],
            ["'mean_degree'", 'mean_degree'],
            ["'aggregate'", 'sets.aggregate'],
        ]) }}
    from sets
),

-- A band widens, a degree each way at a time, for as long as it has too few members.
widths as (
    select
        band,
        distance,
        sum(count(*)) over (partition by band order by distance) - count(*) as members_nearer
    from networks
    where measure = 'components'
    group by band, distance
)

{% for population, condition in {'all': 'true', 'any_invited': 'invitations > 0'}.items() %}
    select
        'invitation' as outcome,
        source,
        '{{ population }}' as population,
        measure,
        set_size as size,
        set_size as stratum,
        member_id,
        x,
        invitation_rate as y
    from set_measures
    where {{ condition }}
    union all
{% endfor %}
select
    'engagement' as outcome,
    'all' as source,
    'all' as population,
    networks.measure,
    networks.band as size,
    networks.degree as stratum,
    networks.member_id,
    networks.value as x,
    case when networks.is_engaged then 1e0 else 0e0 end as y
from networks
inner join widths on networks.band = widths.band and networks.distance = widths.distance
where widths.members_nearer < {{ wanted }}
