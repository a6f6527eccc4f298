models:
  - name: netwake__diversity_trends
    description: >
      Whether invitations or engagement rise with a measure, at fixed set size or degree. One row
      per outcome, source, population, size and measure.
    data_tests:
      - netwake_unique:
          name: netwake__diversity_trends_grain
          arguments:
            columns: [outcome, source, population, size, measure]
    columns:
      - name: outcome
        data_type: string
        description: >
          `invitation` (the curves of netwake__invitation_rates) or `engagement` (those of
          netwake__engagement_by_diversity).
      - name: source
        data_type: string
        description: The sets' source; `all` for engagement.
      - name: population
        data_type: string
        description: >
          `all`, or `any_invited` for the sets that drew an invitation.
      - name: size
        data_type: bigint
        description: >
          The curve's set size or degree. NULL for all of them together, each still held fixed.
      - name: measure
        data_type: string
        description: The measure, as in the curves.
      - name: members
        data_type: bigint
        description: Members behind the trend.
      - name: slope
        data_type: double
        description: Change in the rate (from 0 to 1) per unit of the measure.
      - name: slope_se
        data_type: double
        description: The slope's standard error, with the member as the unit.
      - name: slope_ci_lower
        data_type: double
        description: Lower end of the slope's 95% interval.
      - name: slope_ci_upper
        data_type: double
        description: Upper end of the slope's 95% interval.
      - name: p_value
        data_type: double
        description: '{{ doc("netwake_p_value") }}'
      - name: adjusted_p_value
        data_type: double
        description: >
          The p-value after Benjamini–Hochberg, from 0 to 1. An outcome's rows with a size are one
          family, and those without another.
      - name: status
        data_type: string
        description: >
          `ok`, or why there is no test: `constant_measure` (no slope either), `constant_outcome`,
          or `few_members` (the measure's spread comes from the equivalent of under 5 members).
