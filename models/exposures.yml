exposures:
  - name: netwake_report
    label: netwake report
    type: dashboard
    description: The page that `netwake report --output FILE` writes.
    owner: {name: netwake}
    depends_on:
      - ref('netwake__alpha_frontier')
      - ref('netwake__activeness_evaluations')
      - ref('netwake__adoption_evaluations')
      - ref('netwake__adoption_homophily')
      - ref('netwake__attribution_validations')
      - ref('netwake__diversity_trends')
      - ref('netwake__engagement_by_diversity')
      - ref('netwake__experiment_daily')
      - ref('netwake__experiment_health')
      - ref('netwake__experiment_problems')
      - ref('netwake__experiment_results')
      - ref('netwake__inequality_impacts')
      - ref('netwake__input_issues')
      - ref('netwake__interference_health')
      - ref('netwake__interference_tests')
      - ref('netwake__invitation_rates')
      - ref('netwake__lever_effects')
      - ref('netwake__lorenz_points')
      - ref('netwake__notable_experiments')
      - ref('netwake__response_times')
      - ref('netwake__session_ecosystem')
      - ref('netwake__spillover_effects')
      - ref('netwake__tie_regressions')
      - ref('netwake__weekly_active')
