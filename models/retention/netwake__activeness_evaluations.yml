models:
  - name: netwake__activeness_evaluations
    description: >
      The pWA model and its baselines, on weeks after those they learnt from. One row per model and
      cohort.
    config:
      contract: {enforced: true}
      tags: fit
    data_tests:
      - netwake_unique:
          name: netwake__activeness_evaluations_grain
          arguments:
            columns: [model, cohort]
    columns:
      - name: model
        data_type: string
        description: '{{ doc("netwake_activeness_model") }}'
      - name: cohort
        data_type: string
        description: '{{ doc("netwake_cohort") }}'
      - name: examples
        data_type: bigint
        description: Sampled member-weeks of the test dates.
      - name: active_share
        data_type: double
        description: The share of the examples that were active, from 0 to 1.
      - name: auc
        data_type: double
        description: Area under the ROC curve, from 0 to 1; guessing gives 0.5.
      - name: log_loss
        data_type: double
        description: Mean log loss, in nats; lower is better.
      - name: calibration_error
        data_type: double
        description: >
          Mean gap between predicted and actual shares active, over ten bins of predictions weighted
          by their examples, from 0 to 1.
      - name: status
        data_type: string
        description: >
          Either `ok`, or why a figure is NULL, in training or among the test examples of the
          cohort: `too_few_weeks` (under three complete weeks in a row), `one_class` (everyone or
          nobody was active) or `too_few_examples` (under 50 members, or 10 examples of a class).
