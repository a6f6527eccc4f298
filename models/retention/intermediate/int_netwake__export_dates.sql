-- One row: the last snapshot dates that two exports can change. Either may stop early.

select
    (select max(states.snapshot_date) from {{ ref('stg_netwake__member_snapshots') }} as states)
        as snapshots_until,
    (
        select cast(max(edges.connected_at) as date) + 1
        from {{ ref('stg_netwake__connections') }} as edges
    ) as connections_until
