models:
  - name: netwake__session_credits
    description: >
      One row per attributed session and notification that has a share in it. It is a view, for
      looking into single members: filter it by recipient_id, since a hub has as many rows as
      sessions times notifications.
    config:
      materialized: view
      contract: {enforced: true}
    columns:
      - name: session_id
        data_type: "{{ var('netwake_id_type') }}"
        description: "{{ doc('netwake_session_id') }}"
      - name: notification_id
        data_type: "{{ var('netwake_id_type') }}"
        description: "{{ doc('netwake_notification_id') }}"
      - name: channel
        data_type: string
        description: "{{ doc('netwake_channel') }}"
      - name: recipient_id
        data_type: "{{ var('netwake_id_type') }}"
        description: "{{ doc('netwake_recipient_id') }}"
      - name: actor_id
        data_type: "{{ var('netwake_id_type') }}"
        description: "{{ doc('netwake_credited_actor_id') }}"
      - name: started_at
        data_type: timestamp
        description: "{{ doc('netwake_session_started_at') }}"
      - name: sent_at
        data_type: timestamp
        description: "{{ doc('netwake_sent_at') }}"
      - name: fraction
        data_type: double
        description: >
          The notification's share of the session: 1 for a click, 1/M for a badge session.
