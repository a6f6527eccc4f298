models:
  - name: netwake__interference_tests
    description: >
      Whether randomizing by cluster and by member give different effects, which they do only with
      interference. One row per variant and metric of each experiment in which some members have a
      cluster_id and others do not.
    config:
      tags: fit
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__interference_tests_grain
          arguments:
            columns: [experiment_id, variant, metric]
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
        description: '{{ doc("netwake_interference_estimator") }}'
      - name: clusters
        data_type: bigint
        description: Clusters with a measured member, in the variant and the control.
      - name: cluster_n
        data_type: bigint
        description: Measured members of those clusters.
      - name: member_n
        data_type: bigint
        description: Measured members without a cluster, in the variant and the control.
      - name: cluster_effect
        data_type: double
        description: The effect in the part randomized by cluster, in the metric's unit.
      - name: cluster_effect_se
        data_type: double
        description: Its standard error with clusters as units, in the metric's unit.
      - name: member_effect
        data_type: double
        description: The effect in the part randomized by member, in the metric's unit.
      - name: member_effect_se
        data_type: double
        description: Its standard error, in the metric's unit.
      - name: difference
        data_type: double
        description: >
          cluster_effect minus member_effect, in the metric's unit. It is the spillover that stays
          inside a cluster.
      - name: difference_se
        data_type: double
        description: >
          The difference's standard error, in the metric's unit. It allows for skew and for effects
          that differ by cluster, so it is above what the two parts' own errors give.
      - name: difference_ci_lower
        data_type: double
        description: Lower end of its 95% interval, in the metric's unit.
      - name: difference_ci_upper
        data_type: double
        description: Upper end of its 95% interval, in the metric's unit.
      - name: p_value
        data_type: double
        description: '{{ doc("netwake_p_value") }}'
      - name: adjusted_p_value
        data_type: double
        description: Benjamini-Hochberg p-value over the experiment's rows.
      - name: health_status
        data_type: string
        description: '{{ doc("netwake_interference_health_status") }}'
      - name: status
        data_type: string
        description: >
          `ok`; `few_clusters` (an arm has in effect under ten, so the p-value is rough); or why
          there is no test: `split_cluster` (a cluster has members in two variants),
          `too_few_clusters` or `too_few_members` (an arm of that part has one), `empty_arm` (an arm
          of a part has none), `no_variance`, `zero_denominator`, `control_unknown`, `unknown_name`,
          `history_not_read`, `too_large`.
