models:
  - name: int_netwake__week_networks
    description: Members' ego networks at the start of the last complete week, long.
    config:
      meta:
        ks: "{{ var('netwake_diversity_ks', []) | as_native }}"
        degrees: "{{ var('netwake_engagement_degrees', [10, 20, 30, 40, 50]) | as_native }}"
