models:
  - name: int_netwake__sitewide_impacts
    description: One row per experiment, variant, metric that has an index, estimator and epsilon.
    config:
      meta:
        winsorize_at: "{{ var('netwake_winsorize_at') | as_native }}"
        epsilons: "{{ var('netwake_epsilons') | as_native }}"
