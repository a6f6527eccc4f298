models:
  - name: netwake__session_ecosystem
    description: >
      Where each day's sessions came from: one row per date, segment, product, action type and
      channel, and one, with those three NULL, for the sessions that no notification earned.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          arguments:
            columns: [date, segment, product, action_type, channel]
    columns:
      - name: date
        data_type: date
        description: The UTC day on which the sessions started.
      - name: segment
        data_type: string
        description: >
          `all`, or `<segment_name>=<segment_value>`. Filter on one segment_name before summing.
      - name: product
        data_type: string
        description: "{{ doc('netwake_notification_product') }}"
      - name: action_type
        data_type: string
        description: The kind of action that sent the notification. NULL where the input names none.
      - name: channel
        data_type: string
        description: The notification's channel. NULL for the unattributed sessions.
      - name: segment_name
        data_type: string
        description: >
          `all`, or an attribute listed in `netwake_segment_by`.
      - name: segment_value
        data_type: string
        description: >
          `all`, or that attribute's value for the visiting member; `unknown` where there is none,
          and `(other)` past the attribute's 1,000 commonest values.
      - name: is_attributed
        data_type: boolean
        description: False on the row of the sessions that no notification earned.
      - name: sessions
        data_type: double
        description: Sessions, fractions included.
      - name: share
        data_type: double
        description: The share of all the segment's sessions on that date, from 0 to 1.
      - name: is_covered
        data_type: boolean
        description: >
          False on a date outside the notifications' log, whose sessions only seem unattributed.
