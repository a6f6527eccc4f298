models:
  - name: netwake__adoption_parameters
    description: >
      The posterior of each GMRF model, from the training members. One row per product, GMRF model,
      threshold and parameter.
    config:
      tags: [fit]
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__adoption_parameters_grain
          arguments:
            columns: [product, model, threshold, parameter]
    columns:
      - name: product
        data_type: string
        description: '{{ doc("netwake_adoption_product") }}'
      - name: model
        data_type: string
        description: '{{ doc("netwake_adoption_model") }}'
      - name: threshold
        data_type: double
        description: '{{ doc("netwake_adoption_threshold") }}'
      - name: parameter
        data_type: string
        description: >
          Coefficients, in standard deviations of utility: `intercept` (the average member),
          `log_degree` (per unit of log(1 + degree)), `degree_curve` (a control for a bend in that
          effect, without a unit of its own), `slope:<attribute>` (per unit),
          `level:<attribute>=<value>` (against the commonest value) and `missing:<attribute>`. The
          network: `h`, `rho` and their product `h_rho`, each from 0 to 1; for B, AI and AII also
          the conditional precision `kappa` (or `kappa0`, `kappa1`) and the conditional correlation
          `r` (or `r0`, `r1`).
      - name: mean
        data_type: double
        description: The posterior mean, in the parameter's unit.
      - name: sd
        data_type: double
        description: The posterior standard deviation, in the parameter's unit.
      - name: ci_lower
        data_type: double
        description: >
          The lower end of the 95% credible interval. That of h_rho is always above 0;
          netwake__adoption_homophily is the test of a network effect.
      - name: ci_upper
        data_type: double
        description: The upper end of the 95% credible interval.
      - name: ess
        data_type: double
        description: The bulk effective sample size over four chains, in draws.
      - name: r_hat
        data_type: double
        description: Rank-normalised split R-hat; near 1 when the chains agree.
      - name: iterations
        data_type: bigint
        description: Iterations that each chain ran, with the warm-up.
      - name: status
        data_type: string
        description: '{{ doc("netwake_adoption_status") }}'
