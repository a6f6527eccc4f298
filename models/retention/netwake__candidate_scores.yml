models:
  - name: netwake__candidate_scores
    description: Recommendations re-ranked for weekly activity. One row per member and candidate.
    config:
      contract: {enforced: true}
      tags: fit
    data_tests:
      - netwake_unique:
          name: netwake__candidate_scores_grain
          arguments:
            columns: [member_id, candidate_id]
    columns:
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: '{{ doc("netwake_member_id") }}'
      - name: candidate_id
        data_type: "{{ var('netwake_id_type') }}"
        description: The id of the member who might be recommended.
      - name: p_connect
        data_type: double
        description: The chance that they connect, as given, from 0 to 1.
      - name: member_delta
        data_type: double
        description: >
          The change in the member's chance of being active in the week after they connect, from -1
          to 1.
      - name: candidate_delta
        data_type: double
        description: The same for the candidate.
      - name: score
        data_type: double
        description: >
          p_connect + netwake_alpha × (member_delta + candidate_delta), or p_connect alone where the
          deltas are NULL.
      - name: rank
        data_type: bigint
        description: The place among the member's candidates by score, from 1.
      - name: status
        data_type: string
        description: >
          Either `ok`, `partial_logs` (a log lacks a week that the features need, so the deltas rest
          on less), or why the deltas are NULL: `too_few_weeks` (under three complete weeks in a
          row, or last week is not complete), `one_class` (everyone or nobody was active),
          `too_few_connections` (under 200 members made one) or `too_few_controls` (under 200 had a
          week without one).
