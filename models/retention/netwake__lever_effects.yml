models:
  - name: netwake__lever_effects
    description: >
      What a rise in an actionable feature in one week did to activity in the next. One row per
      cohort, feature and estimator.
    config:
      tags: fit
    data_tests:
      - netwake_unique:
          name: netwake__lever_effects_grain
          arguments:
            columns: [cohort, feature, estimator]
    columns:
      - name: cohort
        data_type: string
        description: '{{ doc("netwake_cohort") }}'
      - name: feature
        data_type: string
        description: '{{ doc("netwake_feature") }}'
      - name: estimator
        data_type: string
        description: >
          Either `doubly_robust` (the one to read), `did` (the plain difference-in-differences) or
          `placebo` (the doubly robust estimate for a week before the rise, which should be 0).
      - name: effect
        data_type: double
        description: The change in a treated member's chance of being active; 0.05 is five points.
      - name: effect_se
        data_type: double
        description: Its standard error, clustered by member, in the same unit.
      - name: effect_ci_lower
        data_type: double
        description: Lower end of the 95% interval, in the same unit.
      - name: effect_ci_upper
        data_type: double
        description: Upper end of the 95% interval, in the same unit.
      - name: p_value
        data_type: double
        description: '{{ doc("netwake_p_value") }}'
      - name: treated_per_week
        data_type: double
        description: >
          Members whose feature rose, per week examined (weeks without a rise included), scaled from
          the sample to all members.
      - name: wau_effect
        data_type: double
        description: >
          Weekly active members owed to a week of such rises, which is effect × treated_per_week.
          NULL for a placebo.
      - name: dates
        data_type: bigint
        description: Snapshot dates that the estimate pools.
      - name: rank
        data_type: bigint
        description: >
          The place in the cohort by wau_effect, from 1. Only on `doubly_robust` rows whose status
          is `ok`.
      - name: status
        data_type: string
        description: '{{ doc("netwake_lever_status") }}'
