unit_tests:
  - name: netwake_badge_window_includes_both_ends
    description: Badges exactly a window old or sent with the session count; a second beyond, not.
    model: int_netwake__badge_timeline
    config: &in_this_project
      enabled: "{{ (project_name == 'netwake') | as_bool }}"
    overrides: &one_day
      vars: {netwake_badge_window_hours: 24}
    given:
      - input: ref('stg_netwake__sessions')
        format: csv
        rows: |
          session_id,member_id,started_at,entry_channel
          9,1,2026-03-02 12:00:00,badge
      - input: ref('stg_netwake__notifications')
        format: csv
        rows: |
          notification_id,recipient_id,channel,sent_at
          1,1,badge,2026-03-01 11:59:59
          2,1,badge,2026-03-01 12:00:00
          3,1,badge,2026-03-02 12:00:00
          4,1,badge,2026-03-02 12:00:01
          5,1,push,2026-03-02 11:00:00
          6,2,badge,2026-03-02 11:00:00
    expect:
      format: csv
      rows: |
        session_id,notification_id,notification_count
        ,2,
        ,3,
        9,,2

  - name: netwake_badge_earns_from_each_session_after_it
    description: The first badge earns 1 + 1/2, and the second only the 1/2 that follows it.
    model: int_netwake__notification_sessions
    config: *in_this_project
    overrides: *one_day
    given:
      - input: ref('int_netwake__clicks')
        rows: []
      - input: ref('int_netwake__badge_timeline')
        format: csv
        rows: |
          member_id,session_date,occurred_at,session_id,notification_id,notification_count
          1,2026-03-02,2026-03-02 08:00:00,,1,
          1,2026-03-02,2026-03-02 09:00:00,8,,1
          1,2026-03-02,2026-03-02 10:00:00,,2,
          1,2026-03-02,2026-03-02 11:00:00,9,,2
    expect:
      format: csv
      rows: |
        notification_id,sessions
        1,1.5
        2,0.5
