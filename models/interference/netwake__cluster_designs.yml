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
          `few_clusters` (worth under ten of equal size, so the test will be weak).

unit_tests:
  - name: netwake_lone_members_do_not_make_up_for_few_clusters
    model: netwake__cluster_designs
    config: {enabled: "{{ (project_name == 'netwake') | as_bool }}"}
    given:
      - {input: ref('int_netwake__planned_arms'), rows: [{experiment_id: e, variant: a}]}
      - {input: ref('netwake__cluster_summary'), rows: [{status: ok}]}
      - input: ref('netwake__cluster_assignments')
        format: csv
        rows: |
          experiment_id,variant,cluster_id
          e,a,0
          e,a,0
          e,a,0
          e,a,1
          e,a,2
          e,a,3
          e,a,4
          e,a,5
          e,a,6
          e,a,7
          e,a,8
          e,a,9
    expect:
      rows: [{clusters: 10, members: 12, status: few_clusters}]
