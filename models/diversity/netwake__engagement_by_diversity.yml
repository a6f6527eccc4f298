models:
  - name: netwake__engagement_by_diversity
    description: >
      How many members were engaged in the last complete week, by their ego network at its start.
      One row per degree, measure and value of the measure.
    data_tests:
      - netwake_unique:
          name: netwake__engagement_by_diversity_grain
          arguments:
            columns: [degree, measure, measure_value]
    columns:
      - name: degree
        data_type: bigint
        description: One of netwake_engagement_degrees, in connections.
      - name: measure
        data_type: string
        description: >
          `social_capital`, or a count of components of netwake__member_networks, by its column's
          name.
      - name: measure_value
        data_type: double
        description: The measure's value; for `social_capital`, to the nearest whole number.
      - name: min_degree
        data_type: bigint
        description: The fewest connections of any member on this curve.
      - name: max_degree
        data_type: bigint
        description: The most connections of any member on this curve.
      - name: members
        data_type: bigint
        description: Members with this value.
      - name: engaged_rate
        data_type: double
        description: Share of them with sessions on at least netwake_engaged_days days, from 0 to 1.
      - name: engaged_rate_ci_lower
        data_type: double
        description: '{{ doc("netwake_rate_ci_lower") }}'
      - name: engaged_rate_ci_upper
        data_type: double
        description: '{{ doc("netwake_rate_ci_upper") }}'
      - name: relative_engagement
        data_type: double
        description: >
          The engaged rate over that of all members with exactly the same degrees; 1 is usual. NULL
          where status is `all_zero`.
      - name: status
        data_type: string
        description: >
          {{ doc("netwake_curve_status") }} Where sessions and connections give no curve, the only
          row has `no_complete_week` (from Monday to Sunday) or `no_listed_degree` (no member is
          within 20% of one of netwake_engagement_degrees), and is otherwise NULL.
