models:
  - name: netwake__actor_daily
    description: >
      One row per actor, day of action, product and metric that earned credit. A missing row means
      0.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          arguments:
            columns: [actor_id, action_date, product, metric]
    columns:
      - name: actor_id
        data_type: "{{ var('netwake_id_type') }}"
        description: The member whose actions earned the credit.
      - name: action_date
        data_type: date
        description: The UTC day on which the notifications were sent.
      - name: product
        data_type: string
        description: "{{ doc('netwake_notification_product') }}"
      - name: metric
        data_type: string
        description: "{{ doc('netwake_downstream_metric') }}"
      - name: value
        data_type: double
        description: "{{ doc('netwake_downstream_value') }}"
      - name: is_complete
        data_type: boolean
        description: >
          False while the day's badge window is open, and where the sessions, or for an event's
          metric the events, do not cover the day and that window.
