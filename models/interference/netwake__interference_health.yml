models:
  - name: netwake__interference_health
    description: >
      Whether spillover makes an experiment's plain readout misleading, with the strongest case. One
      row per experiment.
    config:
      tags: fit
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__interference_health_grain
          arguments:
            columns: [experiment_id]
    columns:
      - name: experiment_id
        data_type: string
        description: '{{ doc("netwake_experiment_id") }}'
      - name: health_status
        data_type: string
        description: '{{ doc("netwake_interference_health_status") }}'
      - name: design
        data_type: string
        description: >
          `member`, `cluster` or `two_part`: how it was randomized.
      - name: misleading_results
        data_type: bigint
        description: Pairs of a variant and a metric whose plain effect is misleading.
      - name: variant
        data_type: string
        description: >
          The variant of the strongest case, by adjusted p-value and then by the missed effect in
          standard errors; NULL where no spillover was found.
      - name: metric
        data_type: string
        description: The metric of that case.
      - name: direct_effect
        data_type: double
        description: What comparing members shows in that case, in the metric's unit.
      - name: missed_effect
        data_type: double
        description: >
          What it misses, in the metric's unit. The spillover, or a two-part experiment's
          difference.
      - name: adjusted_p_value
        data_type: double
        description: The strongest case's adjusted p-value, significant or not; NULL with no test.
      - name: status
        data_type: string
        description: >
          `misleading` (a missed effect has an adjusted p-value under 0.05 and is at least a tenth
          of the direct one), `small_spillover` (significant, but less than that),
          `downstream_effect` (none was found along the graph, but a downstream metric moved, so
          other members were reached), `ok` (none was found, which does not prove that there is
          none), `nothing_to_test` (no metric or no variant), or a status of
          netwake__spillover_effects or netwake__interference_tests, such as `no_graph` or
          `randomized_by_cluster`.
