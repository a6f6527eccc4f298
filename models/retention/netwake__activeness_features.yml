models:
  - name: netwake__activeness_features
    description: >
      What the pWA model leans on, measured on the test dates. It shows what predicts activity, not
      what causes it. One row per cohort and feature.
    config:
      contract: {enforced: true}
      tags: fit
    data_tests:
      - netwake_unique:
          name: netwake__activeness_features_grain
          arguments:
            columns: [cohort, feature]
    columns:
      - name: cohort
        data_type: string
        description: '{{ doc("netwake_cohort") }}'
      - name: feature
        data_type: string
        description: '{{ doc("netwake_feature") }}'
      - name: family
        data_type: string
        description: >
          One of `profile`, `asset`, `activity`, `liquidity` and `network`, or what the features
          input says.
      - name: importance
        data_type: double
        description: >
          The log loss added when the feature is shuffled within the cohort, in nats per example.
      - name: importance_se
        data_type: double
        description: Its standard error, in nats per example.
      - name: is_actionable
        data_type: boolean
        description: Whether the feature is examined as a lever.
      - name: status
        data_type: string
        description: >
          Either `ok`, `constant` (one value or all NULL in training, so importance is 0), or why
          importance is NULL: `unknown_feature` (only the features input names it), `too_few_weeks`
          (under three complete weeks in a row), `one_class` (everyone or nobody was active) or
          `too_few_examples` (under 50 members, or 10 examples of a class).
