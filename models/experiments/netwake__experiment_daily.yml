models:
  - name: netwake__experiment_daily
    description: >
      The primary effect from assignment to the end of each day, with an interval that may be read
      every day. One row per experiment, variant, metric and date, for dated metrics and the last
      1,000 days.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__experiment_daily_grain
          arguments:
            columns: [experiment_id, variant, metric, date]
    columns:
      - name: experiment_id
        data_type: string
        description: '{{ doc("netwake_experiment_id") }}'
      - name: variant
        data_type: string
        description: '{{ doc("netwake_variant") }}'
      - name: metric
        data_type: string
        description: '{{ doc("netwake_metric") }}'
      - name: date
        data_type: date
        description: The last day that is counted, in UTC.
      - name: estimator
        data_type: string
        description: '{{ doc("netwake_estimator") }}'
      - name: control_n
        data_type: bigint
        description: Members of the control who are measured and, for `trimmed`, kept.
      - name: treatment_n
        data_type: bigint
        description: Members of the variant who are measured and, for `trimmed`, kept.
      - name: control_mean
        data_type: double
        description: The control's mean per member, or its ratio of sums, in the metric's unit.
      - name: treatment_mean
        data_type: double
        description: The variant's mean per member, or its ratio of sums, in the metric's unit.
      - name: effect
        data_type: double
        description: treatment_mean minus control_mean, in the metric's unit.
      - name: effect_se
        data_type: double
        description: The effect's standard error, in the metric's unit.
      - name: sequential_ci_lower
        data_type: double
        description: Lower end of the always-valid 95% interval, in the metric's unit.
      - name: sequential_ci_upper
        data_type: double
        description: Upper end of the always-valid 95% interval, in the metric's unit.
      - name: is_complete
        data_type: boolean
        description: '{{ doc("netwake_is_complete") }}'
      - name: status
        data_type: string
        description: '{{ doc("netwake_comparison_status") }}'
