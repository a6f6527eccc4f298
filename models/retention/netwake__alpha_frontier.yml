models:
  - name: netwake__alpha_frontier
    description: >
      The trade between connections and active members, by the ΔpWA model's own estimates, if each
      member were shown their top `netwake_slots` candidates once. One row per alpha. Empty without
      a model.
    config:
      contract: {enforced: true}
      tags: fit
    data_tests:
      - netwake_unique:
          name: netwake__alpha_frontier_grain
          arguments:
            columns: [alpha]
    columns:
      - name: alpha
        data_type: double
        description: The weight of the deltas in the score; 0 ranks by p_connect alone.
      - name: expected_connections
        data_type: double
        description: Connections made, which is the sum of p_connect over the candidates shown.
      - name: expected_wau_gain
        data_type: double
        description: >
          Weekly active members added, which is the sum of p_connect × (member_delta +
          candidate_delta).
      - name: connections_given_up
        data_type: double
        description: Connections fewer than at alpha 0.
      - name: active_members_gained
        data_type: double
        description: Weekly active members more than at alpha 0.
      - name: connections_per_active_member
        data_type: double
        description: Connections given up for each active member gained. NULL where none is gained.
      - name: is_chosen
        data_type: boolean
        description: Whether this is `netwake_alpha`.
