models:
  - name: int_netwake__activeness_fit
    config:
      tags: fit
      meta:
        seed: "{{ var('netwake_seed') | as_number }}"
  - name: int_netwake__delta_fit
    config: {tags: fit}
  - name: int_netwake__candidate_deltas
    config: {tags: fit}
