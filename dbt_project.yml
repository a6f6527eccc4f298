name: netwake
version: "0.2.0"
profile: netwake
require-dbt-version: ">=1.12.0"

test-paths: [tests]
clean-targets: [target, dbt_packages]

flags:
  send_anonymous_usage_stats: false
  hints_enabled: false
  indirect_selection: buildable
  require_ref_searches_node_package_before_root: true

# Defaults. A host project's vars and --vars win; docs/settings.md explains each.
vars:
  # Inputs
  netwake_id_type: string
  netwake_max_bad_share: 0
  netwake_categorical: []
  netwake_segment_by: []
  netwake_seed: 1
  # Attribution
  netwake_badge_window_hours: 24
  # Experiments and inequality
  netwake_control_variant: control
  netwake_winsorize_at: 0.999
  netwake_epsilons: [0.2, 0.5]
  # Diversity
  netwake_engaged_days: 3

models:
  netwake:
    +materialized: table
    +persist_docs: {columns: true}
    +post-hook: "{{ netwake.netwake_publish() }}"
    +meta:
      netwake_version: "0.2.0"
    staging: &working
      +schema: netwake_staging
    core: *working
    attribution:
      +tags: attribution
      intermediate: *working
    experiments:
      +tags: experiments
      intermediate: *working
    inequality:
      +tags: inequality
      intermediate: *working
    interference:
      +tags: interference
      intermediate: *working
    diversity:
      +tags: diversity
      intermediate: *working
    ties:
      +tags: ties
      intermediate: *working
    retention:
      +tags: retention
      intermediate: *working
    adoption:
      +tags: adoption
      intermediate: *working

seeds:
  netwake: *working
