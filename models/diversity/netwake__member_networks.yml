models:
  - name: netwake__member_networks
    description: >
      Each member's ego network, the graph among their connections, on the latest graph. One row per
      member. Each k in netwake_diversity_ks adds the columns core<k>_components and
      brace<k>_components.
    config:
      meta:
        ks: "{{ var('netwake_diversity_ks', []) | as_native }}"
    data_tests:
      - netwake_unique:
          name: netwake__member_networks_grain
          arguments:
            columns: [member_id]
    columns:
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: '{{ doc("netwake_member_id") }}'
      - name: degree
        data_type: bigint
        description: The member's connections.
      - name: neighbor_edges
        data_type: bigint
        description: Edges among those connections, which is the member's count of triangles.
      - name: components
        data_type: bigint
        description: Connected components of the ego network, lone nodes included.
      - name: core1_components
        data_type: bigint
        description: Components of its 1-core, which are those with an edge.
      - name: core2_components
        data_type: bigint
        description: >
          Components left once nodes with under 2 neighbours are dropped, again and again.
      - name: brace1_components
        data_type: bigint
        description: >
          Components left once edges with no common neighbour, and then lone nodes, are dropped.
      - name: brace2_components
        data_type: bigint
        description: >
          Components left once edges with under 2 common neighbours are dropped, again and again,
          and then lone nodes.
      - name: social_capital
        data_type: double
        description: >
          Burt's effective size, in connections that are not redundant: degree − 2 · neighbor_edges
          / degree, and 0 at degree 0.
