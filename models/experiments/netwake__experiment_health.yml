models:
  - name: netwake__experiment_health
    description: Whether an experiment's readout can be trusted. One row per experiment.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__experiment_health_grain
          arguments:
            columns: [experiment_id]
    columns:
      - name: experiment_id
        data_type: string
        description: '{{ doc("netwake_experiment_id") }}'
      - name: control_variant
        data_type: string
        description: The control's name; NULL where it is unknown.
      - name: started_at
        data_type: timestamp
        description: The start or the first assignment, whichever is earlier, in UTC.
      - name: ended_at
        data_type: timestamp
        description: The end, in UTC; NULL while none is given.
      - name: members
        data_type: bigint
        description: Members who count in the experiment.
      - name: units
        data_type: bigint
        description: Units of randomization, which are the clusters and the members without one.
      - name: is_clustered
        data_type: boolean
        description: Whether any member has a cluster_id.
      - name: members_in_several_variants
        data_type: bigint
        description: Members left out because they were seen in two or more variants.
      - name: assignments_after_end
        data_type: bigint
        description: Assignments ignored because they were made at or after the end.
      - name: srm_p_value
        data_type: double
        description: >
          P-value of the chi-squared test of the units in each arm against the planned split.
      - name: is_split_assumed
        data_type: boolean
        description: True where no expected_share is given, so that equal shares are assumed.
      - name: status
        data_type: string
        description: >
          The first that applies of `no_members`, `too_many_variants` (over 1,000) and
          `too_many_results` (over 1,000,000 rows), which leave no results, `control_unknown`,
          `single_variant` (nothing to compare), `empty_arm` (a named or planned variant has no
          member), `split_cluster` (a cluster has members in two variants), `too_few_clusters` (an
          arm has one), `split_mismatch` (srm_p_value is under 0.001), `history_not_read` (it began
          before the history that netwake_start_date lets in), `start_unknown` (it has no times, so
          sessions and events from before it count too, and dilute its lifts), `partial_logs` (a
          log that a metric needs misses its first or last days) and `ok`.
