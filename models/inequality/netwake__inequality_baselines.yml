models:
  - name: netwake__inequality_baselines
    description: >
      How unequal each dated metric is among all members. One row per metric, week and epsilon.
    config:
      meta:
        epsilons: "{{ var('netwake_epsilons') | as_native }}"
    data_tests:
      - netwake_unique:
          name: netwake__inequality_baselines_grain
          arguments:
            columns: [metric, week, epsilon]
    columns:
      - name: metric
        data_type: string
        description: '{{ doc("netwake_metric") }}'
      - name: week
        data_type: date
        description: The week's Monday, in UTC.
      - name: epsilon
        data_type: double
        description: '{{ doc("netwake_epsilon") }}'
      - name: members
        data_type: bigint
        description: Members who had joined by the week's end, active or not.
      - name: mean
        data_type: double
        description: The mean per member, in the metric's unit.
      - name: atkinson_index
        data_type: double
        description: The Atkinson index of the raw values, from 0 (all equal) to 1.
      - name: top_1_percent_share
        data_type: double
        description: Share of the total that the top 1% of members hold, from 0 to 1.
      - name: is_complete
        data_type: boolean
        description: >
          False for a week that the data covers only in part, or whose credit may yet grow.
      - name: status
        data_type: string
        description: >
          Either `ok`, or why there is no index: `all_zero`, `negative_values`,
          `zeros_at_high_epsilon` or `too_large`.
