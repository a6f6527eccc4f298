models:
  - name: netwake__ties
    description: >
      The directed response graph with each tie's type. One row per period, context and ordered
      pair where the member answered the other.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__ties_grain
          arguments:
            columns: [period, context, member_id, other_member_id]
    columns:
      - name: period
        data_type: bigint
        description: 1 before split_at and for interactions without a time, 2 from split_at on.
      - name: context
        data_type: string
        description: >
          The context of the responses, or `all` for every response, with a context or without.
          An input context named `all` appears as `all (input)`.
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: The member who answered, called or wrote.
      - name: other_member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: The member who was answered, called or written to.
      - name: weight
        data_type: double
        description: The summed weight of the interactions, above 0. A response weighs 1.
      - name: tie_type
        data_type: string
        description: >
          Within the period and context: `asymmetric` (the other never answered the member),
          `simmelian` (mutual, and both are mutual with some third member) or `sole_symmetric`
          (mutual, with no such third).
      - name: split_at
        data_type: timestamp
        description: >
          When period 2 starts, in UTC; the same on every row. NULL where netwake_tie_split_at is
          unset and the interactions have fewer than two distinct times.
