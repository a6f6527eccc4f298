models:
  - name: netwake__cluster_summary
    description: How well the clusters hold the graph together. One row.
    config:
      tags: fit
      contract: {enforced: true}
    columns:
      - name: members
        data_type: bigint
        description: Members in any cluster.
      - name: members_without_connections
        data_type: bigint
        description: Those who are a cluster alone for want of a connection.
      - name: clusters
        data_type: bigint
        description: Clusters, those of one member included.
      - name: effective_clusters
        data_type: double
        description: The number of equal clusters that would weigh as evenly (Kish's count).
      - name: largest_cluster
        data_type: bigint
        description: Members of the largest cluster.
      - name: edges
        data_type: bigint
        description: Edges in today's graph.
      - name: inside_edge_share
        data_type: double
        description: The share of edges with both ends in one cluster, from 0 to 1.
      - name: inside_member_share
        data_type: double
        description: >
          The mean share of a member's connections in their own cluster, from 0 to 1. A cluster
          experiment sees about this share of the spillover.
      - name: status
        data_type: string
        description: >
          `ok`, `no_graph`, or `few_clusters` (under 20 effective ones: lower
          netwake_max_cluster_size).
