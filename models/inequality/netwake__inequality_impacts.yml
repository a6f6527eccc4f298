models:
  - name: netwake__inequality_impacts
    description: >
      How each variant changes the Atkinson index. One row per experiment, variant, metric,
      estimator and epsilon.
    config:
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__inequality_impacts_grain
          arguments:
            columns: [experiment_id, variant, metric, estimator, epsilon]
    columns:
      - name: experiment_id
        data_type: string
        description: '{{ doc("netwake_experiment_id") }}'
      - name: variant
        data_type: string
        description: '{{ doc("netwake_variant") }}'
      - name: metric
        data_type: string
        description: '{{ doc("netwake_metric") }}'
      - name: estimator
        data_type: string
        description: Either `raw` or `winsorized`.
      - name: epsilon
        data_type: double
        description: '{{ doc("netwake_epsilon") }}'
      - name: control_variant
        data_type: string
        description: The control's name; NULL where it is unknown.
      - name: control_index
        data_type: double
        description: The control's Atkinson index, from 0 (all equal) to 1.
      - name: treatment_index
        data_type: double
        description: The variant's Atkinson index, from 0 (all equal) to 1.
      - name: impact
        data_type: double
        description: treatment_index minus control_index; positive is less equal.
      - name: impact_se
        data_type: double
        description: The impact's standard error by the delta method, in index points.
      - name: impact_ci_lower
        data_type: double
        description: Lower end of the impact's 95% interval, in index points.
      - name: impact_ci_upper
        data_type: double
        description: Upper end of the impact's 95% interval, in index points.
      - name: p_value
        data_type: double
        description: >
          Two-sided p-value of the score test, which holds its level on heavy tails where the
          interval does not.
      - name: adjusted_p_value
        data_type: double
        description: >
          Benjamini-Hochberg p-value over the experiment's primary impacts. NULL on other rows.
      - name: control_top_1_percent_share
        data_type: double
        description: Share of the control's total that its top 1% of members hold, from 0 to 1.
      - name: treatment_top_1_percent_share
        data_type: double
        description: Share of the variant's total that its top 1% of members hold, from 0 to 1.
      - name: sitewide_impact
        data_type: double
        description: >
          The whole site's index with the experiment's members all in the variant, minus that with
          them all in the control.
      - name: sitewide_ci_lower
        data_type: double
        description: Lower end of the site-wide impact's 95% interval, in index points.
      - name: sitewide_ci_upper
        data_type: double
        description: Upper end of the site-wide impact's 95% interval, in index points.
      - name: site_share
        data_type: double
        description: Share of the site's measured members who are in the experiment, from 0 to 1.
      - name: mean_lift
        data_type: double
        description: The lift of the metric's primary estimator, as a share.
      - name: mean_p_value
        data_type: double
        description: The p-value of the metric's primary mean effect.
      - name: is_hidden_by_average
        data_type: boolean
        description: >
          True where the impact is significant at 5% (after adjustment, on primary rows) and the
          mean effect is not. NULL where either has no test.
      - name: is_primary
        data_type: boolean
        description: True for `winsorized`.
      - name: health_status
        data_type: string
        description: The experiment's status in netwake__experiment_health.
      - name: sitewide_status
        data_type: string
        description: >
          The same as status, for the site-wide columns; or `others_not_measured`, where an outcome
          is known only inside the experiment.
      - name: status
        data_type: string
        description: '{{ doc("netwake_inequality_status") }}'
