models:
  - name: netwake__adoption_evaluations
    description: >
      How well each model predicts the test members. One row per product, model, threshold and
      training share.
    config:
      tags: [fit]
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__adoption_evaluations_grain
          arguments:
            columns: [product, model, threshold, training_share]
    columns:
      - name: product
        data_type: string
        description: '{{ doc("netwake_adoption_product") }}'
      - name: model
        data_type: string
        description: '{{ doc("netwake_adoption_model") }}'
      - name: threshold
        data_type: double
        description: '{{ doc("netwake_adoption_threshold") }}'
      - name: training_share
        data_type: double
        description: A member's chance of being in the training set, from 0 to 1.
      - name: is_main
        data_type: boolean
        description: True at the main threshold and training share, false in a sweep.
      - name: training_members
        data_type: bigint
        description: Members whose labels the model saw.
      - name: test_members
        data_type: bigint
        description: Members whose labels it did not see, lone ones included.
      - name: test_adopters
        data_type: bigint
        description: Test members who adopted.
      - name: accuracy
        data_type: double
        description: Share of test members classed rightly at a probability of 0.5, from 0 to 1.
      - name: predicted_adopters
        data_type: bigint
        description: Test members with a probability of 0.5 or more.
      - name: precision
        data_type: double
        description: Share of predicted_adopters who adopted, from 0 to 1; NULL without any.
      - name: top_k
        data_type: bigint
        description: Members in the top k; `netwake_adoption_top_k`, or 5% of the test members.
      - name: precision_at_top_k
        data_type: double
        description: >
          Share of adopters among the top_k likeliest test members, from 0 to 1. Members tied at the
          cut share its places.
      - name: precision_at_top_1000
        data_type: double
        description: The same among the top 1,000; NULL with fewer test members.
      - name: precision_at_top_2000
        data_type: double
        description: The same among the top 2,000; NULL with fewer test members.
      - name: auc
        data_type: double
        description: Area under the ROC curve, from 0 to 1; 0.5 is chance.
      - name: log_loss
        data_type: double
        description: Mean negative log-likelihood of a test label, in nats.
      - name: status
        data_type: string
        description: >
          {{ doc("netwake_adoption_status") }} Also `one_class_in_test`: the test members lack
          adopters or non-adopters, so there is no auc.
