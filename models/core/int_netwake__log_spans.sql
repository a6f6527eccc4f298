-- One row each for sessions, events and notifications: the time that the log covers. That is whole
-- days, with those that a silence of ten of its average gaps would span.

with checks as (
    select * from {{ ref('int_netwake__input_checks') }}
    where issue is null and input in ('sessions', 'events', 'notifications')
),

spans as (
    select
        input,
        first_at,
        last_at,
        {{ netwake_epoch_us('first_at') }} as first_us,
        {{ netwake_epoch_us('last_at') }} as last_us,
        -- At most a year, which is also what a log of one row gets.
        cast(least(1e1 * (last_us - first_us) / nullif(row_count - 1, 0), 3e13) as bigint) as gap_us
    from checks
)

select
    input,
    least(date_trunc('day', first_at), {{ netwake_from_epoch_us('first_us - gap_us') }})
        as logs_from,
    greatest(
        date_trunc('day', last_at) + interval 1 day,
        date_trunc('day', {{ netwake_from_epoch_us('last_us + gap_us') }})
    ) as logs_until
from spans
