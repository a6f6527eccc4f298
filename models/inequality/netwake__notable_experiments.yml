models:
  - name: netwake__notable_experiments
    description: >
      The significant inequality impacts of all experiments, largest first. One row per experiment,
      variant and metric, at the epsilon with the strongest evidence.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__notable_experiments_grain
          arguments:
            columns: [experiment_id, variant, metric]
    columns:
      - name: rank
        data_type: bigint
        description: Place by the size of relative_impact, from 1.
      - name: experiment_id
        data_type: string
        description: '{{ doc("netwake_experiment_id") }}'
      - name: variant
        data_type: string
        description: '{{ doc("netwake_variant") }}'
      - name: metric
        data_type: string
        description: '{{ doc("netwake_metric") }}'
      - name: epsilon
        data_type: double
        description: '{{ doc("netwake_epsilon") }}'
      - name: direction
        data_type: string
        description: Either `less_equal` or `more_equal`.
      - name: impact
        data_type: double
        description: The change in the winsorized Atkinson index, in index points.
      - name: relative_impact
        data_type: double
        description: The impact as a share of the mean of both arms' indices.
      - name: sitewide_impact
        data_type: double
        description: The change in the whole site's index, in index points.
      - name: adjusted_p_value
        data_type: double
        description: Benjamini-Hochberg p-value within the experiment, under 0.05.
      - name: mean_lift
        data_type: double
        description: The lift of the metric's primary estimator, as a share.
      - name: is_hidden_by_average
        data_type: boolean
        description: Whether the mean effect is not significant.
      - name: segment_name
        data_type: string
        description: >
          The segmentation across which the lift differs most clearly. NULL where none differs at
          5%.
      - name: segment_value
        data_type: string
        description: Its segment whose lift is furthest from mean_lift, in standard errors.
      - name: segment_lift
        data_type: double
        description: That segment's lift, as a share.
      - name: lift_heterogeneity_p_value
        data_type: double
        description: P-value for the lift being the same across that segmentation.
      - name: health_status
        data_type: string
        description: The experiment's status in netwake__experiment_health.
