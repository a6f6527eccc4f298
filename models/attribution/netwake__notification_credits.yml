models:
  - name: netwake__notification_credits
    description: One row per notification, recipient and channel, also where it earned nothing.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          arguments:
            columns: [notification_id, recipient_id, channel]
    columns:
      - name: notification_id
        data_type: "{{ var('netwake_id_type') }}"
        description: "{{ doc('netwake_notification_id') }}"
      - name: recipient_id
        data_type: "{{ var('netwake_id_type') }}"
        description: "{{ doc('netwake_recipient_id') }}"
      - name: channel
        data_type: string
        description: "{{ doc('netwake_channel') }}"
      - name: actor_id
        data_type: "{{ var('netwake_id_type') }}"
        description: "{{ doc('netwake_credited_actor_id') }}"
      - name: product
        data_type: string
        description: "{{ doc('netwake_notification_product') }}"
      - name: sent_at
        data_type: timestamp
        description: "{{ doc('netwake_sent_at') }}"
      - name: downstream_sessions
        data_type: double
        description: >
          The sessions that it earned: its clicks, plus 1/M of each badge session in the window
          after it.
