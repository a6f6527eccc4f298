-- One row per usable validation, side and member, with the member's arm and window.

with designs as (
    select * from {{ ref('int_netwake__validation_designs') }}
    where is_usable
),

members as (
    select * from {{ ref('int_netwake__experiment_members') }}
)

select
    designs.validation,
    designs.side,
    designs.design,
    designs.product,
    members.member_id,
    members.cluster_id,
    members.variant = designs.control_variant as is_control,
    coalesce(members.window_start, timestamp '1900-01-01 00:00:00') as window_start,
    coalesce(members.window_end, timestamp '9999-01-01 00:00:00') as window_end
from designs
inner join members on designs.experiment_id = members.experiment_id
qualify count(*) over (partition by designs.validation, designs.side, members.member_id) = 1
