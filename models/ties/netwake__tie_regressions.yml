models:
  - name: netwake__tie_regressions
    description: >
      Dyadic QAP regressions of the weight from A to B in period 2, over all ordered pairs of the
      members who have a tie in period 1. One row per model, tie context, outcome context and term.
    config:
      tags: fit
      meta:
        permutations: "{{ var('netwake_tie_permutations', 1000) | as_native }}"
        contexts: "{{ var('netwake_tie_contexts', 5) | as_native }}"
        seed: "{{ var('netwake_seed') | as_number }}"
    data_tests:
      - netwake_unique:
          name: netwake__tie_regressions_grain
          arguments:
            columns: [model, tie_context, outcome_context, term]
    columns:
      - name: model
        data_type: string
        description: >
          `homophily` (attributes), `structure` (period-1 ties), `full` (both) or
          `activity_adjusted` (both, and period-1 activity).
      - name: tie_context
        data_type: string
        description: >
          The context of the period-1 ties, or `all`. Always `all` for `homophily`, which has none.
      - name: outcome_context
        data_type: string
        description: The context of the period-2 responses, or `all`.
      - name: term
        data_type: string
        description: >
          `intercept`; the ties `asymmetric` (A to B only), `asymmetric_reverse` (B to A only),
          `sole_symmetric` and `simmelian`; per attribute `same_<name>` or `absdiff_<name>`, and
          `known_<name>` (both have a value) where some lack it; `responses_given` (A's),
          `responses_received` (B's) and `given_x_received`, which with the prefix `context_` count
          the outcome's context alone.
      - name: coefficient
        data_type: double
        description: >
          Period-2 weight (responses) from A to B per unit of the term. A tie is compared with no
          tie in either direction.
      - name: coefficient_se
        data_type: double
        description: >
          The coefficient's standard error, in its unit, from leaving out one member at a time. It
          allows for pairs that share a member and for uneven variance, and errs on the large side.
      - name: ci_lower
        data_type: double
        description: The lower end of the 95% interval from coefficient_se, in the same unit.
      - name: ci_upper
        data_type: double
        description: The upper end of the 95% interval from coefficient_se, in the same unit.
      - name: t_value
        data_type: double
        description: >
          The least-squares t statistic, which the permutations rank. It does not follow a t
          distribution and is not coefficient / coefficient_se.
      - name: p_value
        data_type: double
        description: >
          Two-sided QAP p-value by double semi-partialling, from 1 / (permutations + 1) to 1. Too
          small for tie and activity terms where activity is very uneven: read it with the interval.
      - name: ties_in_term
        data_type: bigint
        description: Ordered pairs that have the tie. NULL for the other terms.
      - name: n_dyads
        data_type: bigint
        description: Ordered pairs in the regression.
      - name: permutations
        data_type: bigint
        description: Permutations behind p_value; 0 without one.
      - name: r_squared
        data_type: double
        description: Share of the outcome's variance that the model explains, from 0 to 1.
      - name: is_significant
        data_type: boolean
        description: >
          True where status is `ok` and p_value is at most 0.05, so the interval excludes 0 too.
      - name: is_primary
        data_type: boolean
        description: True for `activity_adjusted`.
      - name: status
        data_type: string
        description: '{{ doc("netwake_tie_regression_status") }}'
