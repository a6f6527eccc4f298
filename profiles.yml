netwake:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('NETWAKE_DB', 'netwake.duckdb') }}"
      threads: 2
      config_options:
        autoinstall_known_extensions: false
        # DuckDB spills to disk beyond this. Python models need the rest of the machine.
        memory_limit: "{{ env_var('NETWAKE_MEMORY', '40%') }}"
      settings: >-
        {{ ({'threads': env_var('NETWAKE_CORES')} if env_var('NETWAKE_CORES', '') else {}) | as_native }}
    spark:
      type: netwakespark
      master: "{{ env_var('NETWAKE_SPARK_MASTER', 'local[*]') }}"
      warehouse: "{{ env_var('NETWAKE_SPARK_WAREHOUSE', 'spark-warehouse') }}"
      schema: netwake
      threads: 3
      server_side_parameters:
        spark.driver.memory: "{{ env_var('NETWAKE_SPARK_MEMORY', '4g') }}"
