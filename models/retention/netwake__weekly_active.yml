models:
  - name: netwake__weekly_active
    description: Weekly active members. One row per week in which anyone had a session, and cohort.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__weekly_active_grain
          arguments:
            columns: [week, cohort]
    columns:
      - name: week
        data_type: date
        description: The week's Monday, in UTC.
      - name: cohort
        data_type: string
        description: '{{ doc("netwake_cohort") }}'
      - name: active_members
        data_type: bigint
        description: Members with at least one session in the week.
      - name: is_complete
        data_type: boolean
        description: False for a week that the sessions cover only in part.
