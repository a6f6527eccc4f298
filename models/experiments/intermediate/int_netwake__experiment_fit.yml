models:
  - name: int_netwake__experiment_fit
    description: One pass over each experiment. The outputs each take one part of its rows.
    config:
      meta:
        winsorize_at: "{{ var('netwake_winsorize_at') | as_native }}"
        sequential_tuned_n: "{{ var('netwake_sequential_tuned_n', 10000) | as_native }}"
        epsilons: "{{ var('netwake_epsilons') | as_native }}"
