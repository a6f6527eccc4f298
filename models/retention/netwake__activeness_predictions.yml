models:
  - name: netwake__activeness_predictions
    description: >
      The pWA model's predictions. One row per member and snapshot date; the current snapshot holds
      every member.
    config:
      tags: fit
    data_tests:
      - netwake_unique:
          name: netwake__activeness_predictions_grain
          arguments:
            columns: [member_id, snapshot_date]
    columns:
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: '{{ doc("netwake_member_id") }}'
      - name: snapshot_date
        data_type: date
        description: A Monday, in UTC. The prediction uses only what happened before it.
      - name: p_active
        data_type: double
        description: The chance of a session in the seven days from snapshot_date, from 0 to 1.
      - name: was_active
        data_type: boolean
        description: Whether there was such a session. NULL in the current snapshot.
      - name: split
        data_type: string
        description: >
          Either `train` (a date that the model learnt from), `test` (a later one that it is judged
          on) or `current`.
      - name: status
        data_type: string
        description: >
          Either `ok`, `partial_logs` (a log lacks a week that the features need, so p_active rests
          on less), or why p_active is NULL: `too_few_weeks` (under three complete weeks in a
          row, or the week before snapshot_date is not complete), `one_class` (everyone or nobody
          was active) or `too_few_examples` (under 50 members, or 10 examples of a class).
