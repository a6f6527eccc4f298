models:
  - name: netwake__cluster_assignments
    description: >
      A randomization for each of netwake_planned_experiments, in the form of the assignments input.
      Save it at launch, since it changes with the graph. One row per experiment and member.
    config:
      tags: fit
      meta:
        seed: "{{ var('netwake_seed') | as_number }}"
    data_tests:
      - netwake_unique:
          name: netwake__cluster_assignments_grain
          arguments:
            columns: [experiment_id, member_id]
    columns:
      - name: experiment_id
        data_type: string
        description: The planned experiment's id.
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: '{{ doc("netwake_member_id") }}'
      - name: variant
        data_type: string
        description: The variant to give the member.
      - name: assigned_at
        data_type: timestamp
        description: >
          NULL: fill in the time of the launch, in UTC, when you save the table.
      - name: cluster_id
        data_type: string
        description: >
          The member's cluster; NULL in the part of a two-part design that is randomized by member.
