models:
  - name: netwake__graph_clusters
    description: >
      Clusters of bounded size in today's graph. One row per member; empty where there is no graph.
    config:
      tags: fit
      meta:
        seed: "{{ var('netwake_seed') | as_number }}"
        max_size: "{{ var('netwake_max_cluster_size', 0) | as_native }}"
    data_tests:
      - netwake_unique:
          name: netwake__graph_clusters_grain
          arguments:
            columns: [member_id]
    columns:
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: '{{ doc("netwake_member_id") }}'
      - name: cluster_id
        data_type: string
        description: >
          The cluster, a number from 1 as text. It changes when the graph does. A member without a
          connection has a cluster of their own.
      - name: connections
        data_type: bigint
        description: The member's connections.
      - name: connections_inside
        data_type: bigint
        description: Those of them who are in the member's cluster.
