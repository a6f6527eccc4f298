models:
  - name: netwake__lorenz_points
    description: >
      Each arm's Lorenz curve, on raw values. One row per experiment, arm, metric and population
      share, for arms with a positive total and no negative value.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__lorenz_points_grain
          arguments:
            columns: [experiment_id, variant, metric, population_share]
    columns:
      - name: experiment_id
        data_type: string
        description: '{{ doc("netwake_experiment_id") }}'
      - name: variant
        data_type: string
        description: The arm, the control included.
      - name: metric
        data_type: string
        description: '{{ doc("netwake_metric") }}'
      - name: population_share
        data_type: double
        description: Share of the arm's members, counted from the lowest value, from 0 to 1.
      - name: value_share
        data_type: double
        description: Share of the arm's total that those members hold, from 0 to 1.
