models:
  - name: netwake__recommendation_sets
    description: >
      The graph among each recommendation set's candidates when it was shown. One row per set.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__recommendation_sets_grain
          arguments:
            columns: [set_id]
    columns:
      - name: set_id
        data_type: "{{ var('netwake_id_type') }}"
        description: The set's id, as in the recommendations input.
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: The member to whom the set was shown.
      - name: source
        data_type: string
        description: '{{ doc("netwake_set_source") }}'
      - name: shown_at
        data_type: timestamp
        description: When the set's first candidate was shown, in UTC.
      - name: set_size
        data_type: bigint
        description: Candidates in the set.
      - name: components
        data_type: bigint
        description: Connected components among the candidates, lone ones included.
      - name: triangles
        data_type: bigint
        description: Trios of candidates who were all connected.
      - name: mean_degree
        data_type: double
        description: The mean count of a candidate's connections inside the set.
      - name: aggregate
        data_type: double
        description: >
          The mean of the three measures, each scaled for the set's size from 0 (a clique) to 1
          (strangers). A set of two leaves triangles out. NULL for one candidate.
      - name: invitations
        data_type: bigint
        description: Candidates whom the member invited.
      - name: invitation_rate
        data_type: double
        description: Invitations per candidate, from 0 to 1.
      - name: status
        data_type: string
        description: >
          `ok`; `time_unknown` where shown_at is NULL and connections have times, so that the latest
          graph stands in; or, for a set left out of the curves, `one_candidate`,
          `several_members` (its set_id was given to more than one member) or `no_graph` (there are
          no connections, or none from before it was shown, so any set would look like strangers).

unit_tests:
  - name: netwake_sets_without_a_graph_say_so
    model: netwake__recommendation_sets
    config: {enabled: "{{ (project_name == 'netwake') | as_bool }}"}
    given:
      - input: ref('int_netwake__shown_sets')
        rows: [{set_id: 1, set_size: 3, invitations: 1, has_several_members: false}]
      - {input: ref('int_netwake__set_shapes'), rows: []}
      - {input: ref('stg_netwake__connections'), rows: []}
    expect:
      rows: [{status: no_graph}]
  - name: netwake_sets_before_the_first_connection_have_no_graph
    model: netwake__recommendation_sets
    config: {enabled: "{{ (project_name == 'netwake') | as_bool }}"}
    given:
      - input: ref('int_netwake__shown_sets')
        rows:
          - {set_id: 1, set_size: 2, shown_at: "2026-01-15 00:00:00"}
          - {set_id: 2, set_size: 3, shown_at: "2026-02-01 00:00:00"}
          - {set_id: 3, set_size: 4, shown_at: "2026-02-01 00:00:01"}
          - {set_id: 4, set_size: 5}
      - {input: ref('int_netwake__set_shapes'), rows: []}
      - input: ref('stg_netwake__connections')
        rows: [{connected_at: "2026-02-01 00:00:00"}, {connected_at: "2026-03-01 00:00:00"}]
    expect:
      rows:
        - {set_size: 2, status: no_graph}
        - {set_size: 3, status: no_graph}
        - {set_size: 4, status: ok}
        - {set_size: 5, status: time_unknown}
