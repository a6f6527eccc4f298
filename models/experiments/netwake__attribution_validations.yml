models:
  - name: netwake__attribution_validations
    description: >
      Whether attribution agrees with an experiment that withholds a product's notifications. One
      row per validation.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__attribution_validations_grain
          arguments:
            columns: [validation]
      - netwake_is_empty:
          name: netwake_validations_are_sound__see_netwake__attribution_validations
          config: {severity: warn, where: problem is not null}
    columns:
      - name: validation
        data_type: string
        description: The validation's name, as in the validations input.
      - name: design
        data_type: string
        description: Either `product_filter` or `dual`.
      - name: product
        data_type: string
        description: The product whose notifications were withheld.
      - name: held_out_recipients
        data_type: bigint
        description: >
          Members in the recipient experiment's treated arm. Multiply by it for total sessions.
      - name: attributed
        data_type: double
        description: The loss according to attribution, in sessions per held-out recipient.
      - name: measured
        data_type: double
        description: The loss according to the experiment, in sessions per held-out recipient.
      - name: difference
        data_type: double
        description: >
          Attributed minus measured, in sessions per held-out recipient. Positive is over-credit.
      - name: difference_ci_lower
        data_type: double
        description: Lower end of the difference's 95% interval, in the same unit.
      - name: difference_ci_upper
        data_type: double
        description: Upper end of the difference's 95% interval, in the same unit.
      - name: p_value
        data_type: double
        description: '{{ doc("netwake_p_value") }}'
      - name: ratio
        data_type: double
        description: >
          Measured over attributed: the sessions caused per session credited. 1 is agreement, and 0
          means that members would have come anyway.
      - name: ratio_ci_lower
        data_type: double
        description: Lower end of the ratio's 95% interval, by Fieller's method.
      - name: ratio_ci_upper
        data_type: double
        description: Upper end of the ratio's 95% interval.
      - name: status
        data_type: string
        description: >
          `ok`. Beside whatever numbers there are: `split_mismatch` (an experiment's split is off),
          `start_unknown` (it has no times) and `partial_logs` (sessions or notifications miss its
          first or last days). With all numbers: `skewed` (the test uses the pooled variance).
          Without a ratio: `no_credit_lost` (the treated arm did not
          clearly lose credit, so nothing may have been withheld). Without a test:
          `too_few_members` and `no_variance`. Without numbers: `missing_experiment` (a dual design
          has no actor experiment), `unknown_experiment`, `same_experiment` (on both sides),
          `unknown_product`, `several_treatments`, and any other status of
          netwake__experiment_health.
      - name: problem
        data_type: string
        description: What is wrong with the definition or an experiment, by name; else NULL.
