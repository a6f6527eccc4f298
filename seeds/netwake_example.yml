seeds:
  - name: netwake_example_notifications
    description: The notifications of the worked example in docs/attribution.md.
    config: &in_this_project
      enabled: "{{ (project_name == 'netwake') | as_bool }}"
  - name: netwake_example_sessions
    description: The sessions of the worked example.
    config: *in_this_project
  - name: netwake_example_events
    description: The events of the worked example.
    config: *in_this_project
