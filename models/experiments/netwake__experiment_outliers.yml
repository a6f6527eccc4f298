models:
  - name: netwake__experiment_outliers
    description: >
      The members whose removal changes a raw effect by 10% or more, at most five for each effect.
      One row per experiment, variant, metric and member.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__experiment_outliers_grain
          arguments:
            columns: [experiment_id, variant, metric, member_id]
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
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: '{{ doc("netwake_member_id") }}'
      - name: member_variant
        data_type: string
        description: The member's own arm, which is the variant or the control.
      - name: value
        data_type: double
        description: The member's value, or a ratio's numerator, in the metric's unit.
      - name: effect
        data_type: double
        description: The raw effect with the member, in the metric's unit.
      - name: effect_change
        data_type: double
        description: The effect without the member minus the effect with them, in the metric's unit.
      - name: relative_change
        data_type: double
        description: effect_change as a share of the effect's size; NULL for an effect of 0.
      - name: change_in_se
        data_type: double
        description: >
          effect_change in standard errors. Any member moves an effect near zero by 10%, so read
          this too.
