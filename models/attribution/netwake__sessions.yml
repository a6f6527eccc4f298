models:
  - name: netwake__sessions
    description: One row per session, with how it is attributed.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          arguments:
            columns: [session_id]
    columns:
      - name: session_id
        data_type: "{{ var('netwake_id_type') }}"
        description: "{{ doc('netwake_session_id') }}"
      - name: member_id
        data_type: "{{ var('netwake_id_type') }}"
        description: "{{ doc('netwake_member_id') }}"
      - name: started_at
        data_type: timestamp
        description: "{{ doc('netwake_session_started_at') }}"
      - name: attribution
        data_type: string
        description: >
          `click`: opened from a known notification. `badge`: split over the badge notifications in
          its window. `organic`: neither. `unmatched_click`: it names a notification that was not
          sent to this member by then. `no_recent_badge`: opened from the badge, with no badge
          notification in its window.
      - name: notification_count
        data_type: bigint
        description: >
          How many notifications share the session: 1 for a click, M for a badge session, else 0.
