models:
  - name: netwake__adoption_predictions
    description: >
      Each member's chance of adopting, from the training labels, at the main threshold and training
      share. One row per product, model and member.
    config:
      tags: [fit]
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__adoption_predictions_grain
          arguments:
            columns: [product, model, member_id]
    columns:
      - name: product
        data_type: string
        description: '{{ doc("netwake_adoption_product") }}'
      - name: model
        data_type: string
        description: '{{ doc("netwake_adoption_model") }}'
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: '{{ doc("netwake_member_id") }}'
      - name: split
        data_type: string
        description: Either `train` or `test`, by member_id and the seed alone.
      - name: is_adopter
        data_type: boolean
        description: Whether the member has adopted the product.
      - name: probability
        data_type: double
        description: >
          The chance of adopting, from 0 to 1. No test member's label is used. A GMRF leaves out a
          training member's own label too. NULL where status is `one_class`.
      - name: status
        data_type: string
        description: '{{ doc("netwake_adoption_status") }}'
