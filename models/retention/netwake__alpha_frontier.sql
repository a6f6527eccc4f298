-- One row per alpha: what to expect if each member were shown their best candidates under it.

{%- set chosen = netwake_retention_setting('netwake_alpha') %}
{%- set slots = netwake_retention_setting('netwake_slots') %}
{%- set alphas = [0.0, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, chosen] | unique | sort %}

with candidates as (
    select
        member_id,
        candidate_id,
        p_connect,
        member_delta + candidate_delta as delta
    from {{ ref('int_netwake__candidate_deltas') }}
    where status = 'ok'
),

totals as (
    {%- for alpha in alphas %}
        select
            cast('{{ alpha }}' as double) as alpha,
            sum(shown.p_connect) as connections,
            sum(shown.p_connect * shown.delta) as wau_gain
        from (
            select
                p_connect,
                delta
            from candidates
            qualify row_number() over (
                partition by member_id
                order by
                    p_connect + cast('{{ alpha }}' as double) * delta desc,
                    p_connect desc,
                    candidate_id asc
            ) <= {{ slots }}
        ) as shown
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

-- Rounded, so that the same choices summed in another order differ by exactly nothing.
changes as (
    select
        *,
        round(first_value(connections) over (order by alpha) - connections, 6) as given_up,
        round(wau_gain - first_value(wau_gain) over (order by alpha), 6) as gained
    from totals
    where connections is not null
)

select
    alpha,
    connections as expected_connections,
    wau_gain as expected_wau_gain,
    given_up as connections_given_up,
    gained as active_members_gained,
    case when gained > 0 then given_up / gained end as connections_per_active_member,
    alpha = cast('{{ chosen }}' as double) as is_chosen
from changes
