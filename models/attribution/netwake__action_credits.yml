models:
  - name: netwake__action_credits
    description: >
      One row per action and metric: labels for a ranking model. Every action that notified another
      member has a `downstream_sessions` row, also at 0. An event's metric has a row only where the
      action earned some of that event.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          arguments:
            columns: [action_id, metric]
    columns:
      - name: action_id
        data_type: "{{ var('netwake_id_type') }}"
        description: The action's id, as in the notifications input.
      - name: metric
        data_type: string
        description: "{{ doc('netwake_downstream_metric') }}"
      - name: actor_id
        data_type: "{{ var('netwake_id_type') }}"
        description: The member who acted. NULL where the action's notifications name several.
      - name: value
        data_type: double
        description: "{{ doc('netwake_downstream_value') }}"
      - name: is_complete
        data_type: boolean
        description: >
          False while the badge window of the action's last notification is open, and where the
          sessions, or for an event's metric the events, do not cover its notifications' windows.
