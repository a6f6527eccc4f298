models:
  - name: netwake__invitation_rates
    description: >
      How often candidates are invited, by the diversity of their set. One row per source,
      population, set size, measure and value of the measure.
    data_tests:
      - netwake_unique:
          name: netwake__invitation_rates_grain
          arguments:
            columns: [source, population, set_size, measure, measure_value]
    columns:
      - name: source
        data_type: string
        description: '{{ doc("netwake_set_source") }}'
      - name: population
        data_type: string
        description: >
          `all` sets, or `any_invited`: those that drew at least one invitation.
      - name: set_size
        data_type: bigint
        description: Candidates in each set.
      - name: measure
        data_type: string
        description: >
          `components`, `triangles`, `mean_degree` or `aggregate`.
      - name: measure_value
        data_type: double
        description: The measure's value; for `aggregate`, to the nearest 0.1.
      - name: sets
        data_type: bigint
        description: Sets with this value.
      - name: members
        data_type: bigint
        description: Members to whom they were shown.
      - name: invitation_rate
        data_type: double
        description: Invitations per candidate, from 0 to 1.
      - name: invitation_rate_ci_lower
        data_type: double
        description: '{{ doc("netwake_rate_ci_lower") }}'
      - name: invitation_rate_ci_upper
        data_type: double
        description: '{{ doc("netwake_rate_ci_upper") }}'
      - name: status
        data_type: string
        description: '{{ doc("netwake_curve_status") }}'
