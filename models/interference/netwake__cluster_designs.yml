models:
  - name: netwake__cluster_designs
    description: What each planned variant was given. One row per planned experiment and variant.
    config:
      tags: fit
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__cluster_designs_grain
          arguments:
            columns: [experiment_id, variant]
    columns:
      - name: experiment_id
        data_type: string
        description: The planned experiment's id.
      - name: variant
        data_type: string
        description: The variant's name.
      - name: expected_share
        data_type: double
        description: Its planned share, from 0 to 1, as the variants input takes it.
      - name: design
        data_type: string
        description: Either `cluster` or `two_part`.
      - name: members
        data_type: bigint
        description: Members assigned to it.
      - name: clusters
        data_type: bigint
        description: Clusters assigned to it whole.
      - name: members_in_clusters
        data_type: bigint
        description: Members of those clusters.
      - name: status
        data_type: string
        description: >
          `ok`, `no_graph`, `too_few_clusters` (under two, so there will be no test) or
          `few_clusters` (under ten, so the test will be weak).
