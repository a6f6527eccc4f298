models:
  - name: netwake__response_times
    description: >
      One row per channel and product: how long after a notification its sessions start. A click is
      timed from its notification. A badge session is timed from the member's latest badge
      notification, however old, which is a lower bound.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          arguments:
            columns: [channel, product]
    columns:
      - name: channel
        data_type: string
        description: "{{ doc('netwake_channel') }}"
      - name: product
        data_type: string
        description: "{{ doc('netwake_notification_product') }}"
      - name: sessions
        data_type: bigint
        description: How many sessions were timed.
      - name: p50_hours
        data_type: double
        description: The 50th percentile of the delay, in hours.
      - name: p90_hours
        data_type: double
        description: The 90th percentile of the delay, in hours.
      - name: p95_hours
        data_type: double
        description: The 95th percentile of the delay, in hours.
      - name: p99_hours
        data_type: double
        description: The 99th percentile of the delay, in hours.
      - name: share_in_window
        data_type: double
        description: The share of delays of at most `netwake_badge_window_hours`, from 0 to 1.
      - name: window_hours
        data_type: double
        description: The badge window of this run, in hours.
