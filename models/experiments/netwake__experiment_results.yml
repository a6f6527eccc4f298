models:
  - name: netwake__experiment_results
    description: >
      Each variant against its control. One row per experiment, variant, metric, estimator and
      segment; the headline rows have is_primary and the segment_name `all`.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__experiment_results_grain
          arguments:
            columns: [experiment_id, variant, metric, estimator, segment_name, segment_value]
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
      - name: estimator
        data_type: string
        description: '{{ doc("netwake_estimator") }}'
      - name: segment_name
        data_type: string
        description: '{{ doc("netwake_segment_name") }}'
      - name: segment_value
        data_type: string
        description: '{{ doc("netwake_segment_value") }}'
      - name: control_variant
        data_type: string
        description: The control's name; NULL where it is unknown.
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
      - name: effect_ci_lower
        data_type: double
        description: Lower end of the effect's 95% interval, in the metric's unit.
      - name: effect_ci_upper
        data_type: double
        description: Upper end of the effect's 95% interval, in the metric's unit.
      - name: lift
        data_type: double
        description: The effect as a share of control_mean; 0.02 is 2%.
      - name: lift_ci_lower
        data_type: double
        description: Lower end of Fieller's 95% interval for the lift, as a share.
      - name: lift_ci_upper
        data_type: double
        description: Upper end of Fieller's 95% interval for the lift, as a share.
      - name: p_value
        data_type: double
        description: '{{ doc("netwake_p_value") }}'
      - name: adjusted_p_value
        data_type: double
        description: >
          Benjamini-Hochberg p-value over the experiment's primary rows, with the segments as a
          family of their own. NULL on other rows.
      - name: sequential_ci_lower
        data_type: double
        description: Lower end of the always-valid 95% interval, in the metric's unit.
      - name: sequential_ci_upper
        data_type: double
        description: Upper end of the always-valid 95% interval, in the metric's unit.
      - name: minimum_detectable_effect
        data_type: double
        description: The true effect that this test finds four times in five, in the metric's unit.
      - name: heterogeneity_p_value
        data_type: double
        description: >
          P-value for the effect being the same in all segments of this segment_name. NULL for
          `all`, and with under two segments that have a test.
      - name: lift_heterogeneity_p_value
        data_type: double
        description: The same test for the lift, among the segments with positive means.
      - name: degrees_of_freedom
        data_type: double
        description: Degrees of freedom of the t test.
      - name: control_units
        data_type: bigint
        description: Units of randomization in the control, be they clusters or members.
      - name: treatment_units
        data_type: bigint
        description: Units of randomization in the variant, be they clusters or members.
      - name: members_not_measured
        data_type: bigint
        description: >
          Members of the whole experiment who are left out of this metric for want of a value.
      - name: cap
        data_type: double
        description: >
          The cap, in the metric's unit; a ratio's is on its numerator. NULL where none applies.
      - name: denominator_cap
        data_type: double
        description: The cap on a ratio's denominator, in the denominator's unit.
      - name: is_downstream
        data_type: boolean
        description: True for a metric of what the member's notifications led others to do.
      - name: is_primary
        data_type: boolean
        description: Whether this is the estimator to decide on.
      - name: is_outlier_sensitive
        data_type: boolean
        description: >
          Whether removing one member moves this row's effect by 10% or more, and by at least a
          quarter of its standard error. NULL where there is no test.
      - name: health_status
        data_type: string
        description: The experiment's status in netwake__experiment_health.
      - name: status
        data_type: string
        description: '{{ doc("netwake_comparison_status") }}'
