models:
  - name: int_netwake__interference_fit
    description: One row per experiment, variant, metric and effect_type.
    config:
      tags: fit
      meta:
        winsorize_at: "{{ var('netwake_winsorize_at') | as_native }}"
        seed: "{{ var('netwake_seed') | as_number }}"
        permutations: "{{ var('netwake_spillover_permutations', 1000) | as_native }}"
        weighting: "{{ var('netwake_spillover_weighting', 'equal') | trim | lower }}"
