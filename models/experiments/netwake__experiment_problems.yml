models:
  - name: netwake__experiment_problems
    description: >
      What needs attention, and what to do. One row per experiment or metric; empty when all is
      well.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__experiment_problems_grain
          arguments:
            columns: [kind, name]
      - netwake_is_empty:
          name: netwake_experiments_are_sound__see_netwake__experiment_problems
          config: {severity: warn}
    columns:
      - name: kind
        data_type: string
        description: Either `experiment` or `metric`.
      - name: name
        data_type: string
        description: The experiment's id or the metric's name.
      - name: status
        data_type: string
        description: >
          An experiment's status in netwake__experiment_health, or `unknown_name` for a metric.
      - name: remedy
        data_type: string
        description: What to check or set, as a sentence.
