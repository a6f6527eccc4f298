models:
  - name: netwake__spillover_effects
    description: >
      What a variant does to its own members and to their connections, in an experiment randomized
      by member. One row per experiment, variant, metric and effect_type.
    config:
      tags: fit
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__spillover_effects_grain
          arguments:
            columns: [experiment_id, variant, metric, effect_type]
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
      - name: effect_type
        data_type: string
        description: >
          `direct` (a member's own arm changes from the control to the variant), `spillover` (the
          variant's share of all their connections goes from 0 to 1) or `total` (both: a launch to
          everyone).
      - name: estimator
        data_type: string
        description: '{{ doc("netwake_interference_estimator") }}'
      - name: members
        data_type: bigint
        description: Measured members of any arm who had a connection at the start.
      - name: members_without_connections
        data_type: bigint
        description: Measured members left out because they had none.
      - name: effect
        data_type: double
        description: The change per member with a connection, in the metric's unit.
      - name: effect_se
        data_type: double
        description: The effect's design-based standard error, in the metric's unit.
      - name: effect_ci_lower
        data_type: double
        description: Lower end of the 95% interval, in the metric's unit.
      - name: effect_ci_upper
        data_type: double
        description: Upper end of the 95% interval, in the metric's unit.
      - name: p_value
        data_type: double
        description: >
          Two-sided permutation p-value, from 1 / netwake_spillover_permutations to 1. NULL where
          status says that there is no test.
      - name: adjusted_p_value
        data_type: double
        description: >
          The p-value adjusted for all of the experiment's variants and metrics with this
          effect_type (Westfall-Young).
      - name: health_status
        data_type: string
        description: '{{ doc("netwake_interference_health_status") }}'
      - name: status
        data_type: string
        description: '{{ doc("netwake_spillover_status") }}'
