-- All members of a cluster are in the same part of a design and, if it is randomized whole, in
-- the same variant.

select
    assignments.experiment_id,
    clusters.cluster_id
from {{ ref('netwake__cluster_assignments') }} as assignments
inner join {{ ref('netwake__graph_clusters') }} as clusters
    on assignments.member_id = clusters.member_id
group by assignments.experiment_id, clusters.cluster_id
having
    count(assignments.cluster_id) > 0
    and (
        count(assignments.cluster_id) < count(*)
        or min(assignments.variant) < max(assignments.variant)
    )
