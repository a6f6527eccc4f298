models:
  - name: netwake__delta_calibration
    description: >
      The ΔpWA model against members that it did not learn from. One row per fifth of their weeks
      with a new connection, by predicted change. Empty without a model.
    config:
      contract: {enforced: true}
      tags: fit
    data_tests:
      - netwake_unique:
          name: netwake__delta_calibration_grain
          arguments:
            columns: [quintile]
    columns:
      - name: quintile
        data_type: bigint
        description: From 1, the smallest predicted changes, to 5.
      - name: connections
        data_type: bigint
        description: New connections in those weeks.
      - name: predicted_delta
        data_type: double
        description: The mean predicted change in the chance of being active, per connection.
      - name: observed_delta
        data_type: double
        description: >
          Activity after, less that of comparable members who made no connection, in the same unit.
      - name: observed_delta_se
        data_type: double
        description: Its standard error, clustered by member, in the same unit.
