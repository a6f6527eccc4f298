models:
  - name: netwake__adoption_homophily
    description: >
      Whether connected members adopt alike, beyond what attributes and degree explain. It cannot
      tell influence from shared taste. One row per product and threshold.
    config:
      tags: [fit]
      contract: {enforced: true}
    data_tests:
      - netwake_unique:
          name: netwake__adoption_homophily_grain
          arguments:
            columns: [product, threshold]
    columns:
      - name: product
        data_type: string
        description: '{{ doc("netwake_adoption_product") }}'
      - name: threshold
        data_type: double
        description: '{{ doc("netwake_adoption_threshold") }}'
      - name: members
        data_type: bigint
        description: All members, lone ones included.
      - name: adopters
        data_type: bigint
        description: Members who adopted.
      - name: edges
        data_type: bigint
        description: Ties that meet the threshold.
      - name: correlation
        data_type: double
        description: Moran's I of the residuals along ties; a correlation, from about −1 to 1.
      - name: null_mean
        data_type: double
        description: Its mean when members adopt independently.
      - name: null_sd
        data_type: double
        description: Its standard deviation when members adopt independently.
      - name: p_value
        data_type: double
        description: >
          One-sided p-value, from 999 draws, so at least 0.001. NULL unless status is `ok`.
      - name: status
        data_type: string
        description: >
          Either `ok`, `no_edges` (no tie meets the threshold) or `one_class` (everyone adopted, or
          nobody).
