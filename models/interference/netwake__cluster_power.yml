models:
  - name: netwake__cluster_power
    description: >
      What randomizing by cluster costs in power, for a 50/50 test of all members. One row per
      metric that is not a ratio, from raw values in the last 14 days that its logs cover, or the
      outcomes that name no experiment.
    config:
      tags: fit
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__cluster_power_grain
          arguments:
            columns: [metric]
    columns:
      - name: metric
        data_type: string
        description: '{{ doc("netwake_metric") }}'
      - name: members
        data_type: bigint
        description: Measured members.
      - name: clusters
        data_type: bigint
        description: Clusters with a measured member.
      - name: mean
        data_type: double
        description: The mean per member, in the metric's unit.
      - name: design_effect
        data_type: double
        description: >
          The effect's variance by cluster over that by member: how many times as many members the
          same power takes.
      - name: detectable_effect_by_member
        data_type: double
        description: >
          The effect found four times in five when members are randomized, in the metric's unit.
      - name: detectable_effect_by_cluster
        data_type: double
        description: The same when clusters are, in the metric's unit.
      - name: status
        data_type: string
        description: >
          `ok`, `partial_logs` (the metric's logs cover under 14 days, so the numbers are those of a
          shorter test), `too_few_clusters` (under four) or `no_variance`.
