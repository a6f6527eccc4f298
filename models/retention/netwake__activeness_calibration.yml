models:
  - name: netwake__activeness_calibration
    description: >
      Predicted against actual activity on the test dates. One row per model, cohort and bin of
      predictions that holds any.
    config:
      contract: {enforced: true}
      tags: fit
    data_tests:
      - netwake_unique:
          name: netwake__activeness_calibration_grain
          arguments:
            columns: [model, cohort, p_active_from]
    columns:
      - name: model
        data_type: string
        description: '{{ doc("netwake_activeness_model") }}'
      - name: cohort
        data_type: string
        description: '{{ doc("netwake_cohort") }}'
      - name: p_active_from
        data_type: double
        description: The lower edge of a bin of predicted chances, 0.1 wide.
      - name: examples
        data_type: bigint
        description: Sampled member-weeks of the test dates.
      - name: mean_p_active
        data_type: double
        description: The mean predicted chance, from 0 to 1.
      - name: active_share
        data_type: double
        description: The share of the examples that were active, from 0 to 1.
