-- One row per feature, and the column of int_netwake__snapshots that holds it. A feature named by
-- the data gets a numbered column, since not every engine can store every name. One that only the
-- features input names has no column.

with found as (
    select * from {{ ref('int_netwake__found_features') }}
),

definitions as (
    select * from {{ ref('stg_netwake__features') }}
),

exports as (
    select * from {{ ref('int_netwake__export_dates') }}
),

-- Where two sources give one name, the built-in feature keeps it, then the one that changes.
named as (
    select
        source,
        name,
        family,
        is_category,
        row_count,
        case
            when row_number() over (
                partition by feature
                order by source != 'built_in', source = 'attribute', source
            ) = 1 then feature
            else feature || ' (' || source || ')'
        end as feature
    from found
),

defined as (
    select
        named.source,
        named.name,
        named.feature,
        named.is_category,
        definitions.min_change,
        definitions.feature is not null as is_listed,
        row_number() over (partition by named.source order by named.row_count desc, named.name asc)
            as place,
        coalesce(definitions.family, named.family) as family,
        coalesce(definitions.is_actionable, named.feature in ('connections', 'active_connections'))
            as is_actionable,
        case
            when named.source = 'snapshot' then exports.snapshots_until
            when named.family = 'network' then exports.connections_until
        end as known_until
    from named
    cross join exports
    left join definitions on lower(named.feature) = definitions.feature
)

select
    feature,
    source,
    name,
    case
        when source = 'built_in' then name
        else source || '_' || cast(row_number() over (partition by source order by name) as string)
    end as column_name,
    family,
    is_category,
    is_actionable,
    coalesce(min_change, 1e0) as min_change,
    known_until
from defined
where source not in ('notification', 'event') or place <= 20 or is_listed
union all
select
    feature,
    'unknown' as source,
    feature as name,
    cast(null as string) as column_name,
    family,
    false as is_category,
    coalesce(is_actionable, false) as is_actionable,
    coalesce(min_change, 1e0) as min_change,
    cast(null as date) as known_until
from definitions
where feature not in (select lower(named.feature) from named)
