-- One row per member and candidate. Without a ΔpWA model the score is p_connect alone.

{%- set alpha = netwake_retention_setting('netwake_alpha') %}

with scored as (
    select
        *,
        p_connect + cast('{{ alpha }}' as double) * coalesce(member_delta + candidate_delta, 0)
            as score
    from {{ ref('int_netwake__candidate_deltas') }}
)

select
    member_id,
    candidate_id,
    p_connect,
    member_delta,
    candidate_delta,
    score,
    cast(row_number() over (
        partition by member_id order by score desc, p_connect desc, candidate_id asc
    ) as bigint) as rank,
    case
        when status = 'ok' and (
            select bool_or(dates.has_partial_logs)
            from {{ ref('int_netwake__snapshot_dates') }} as dates
            where dates.split = 'current'
        ) then 'partial_logs'
        else status
    end as status
from scored
