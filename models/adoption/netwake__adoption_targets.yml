models:
  - name: netwake__adoption_targets
    description: >
      The members who have not adopted, likeliest first, by gmrf_normalized on all labels. One row
      per product and non-adopter.
    config:
      tags: [fit]
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__adoption_targets_grain
          arguments:
            columns: [product, member_id]
    columns:
      - name: product
        data_type: string
        description: '{{ doc("netwake_adoption_product") }}'
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: '{{ doc("netwake_member_id") }}'
      - name: probability
        data_type: double
        description: >
          The chance that such a member adopts, from 0 to 1, given every label but their own. NULL
          where status is `one_class`.
      - name: rank
        data_type: bigint
        description: Place within the product, from 1; member_id breaks ties.
      - name: status
        data_type: string
        description: '{{ doc("netwake_adoption_status") }}'
