-- Every member has a network, each connection counts at both its ends, and each triangle at three.
-- A part that lacked an edge would break this.

with totals as (
    select
        count(*) as members,
        coalesce(sum(degree), 0) as degrees,
        coalesce(sum(neighbor_edges), 0) as neighbor_edges
    from {{ ref('netwake__member_networks') }}
)

select totals.* from totals
where
    totals.members != (select count(*) from {{ ref('int_netwake__members') }})
    or totals.neighbor_edges % 3 != 0
    or totals.degrees != 2 * (
        select count(*)
        from {{ ref('stg_netwake__connections') }} as connections
        where connections.disconnected_at is null
    )
