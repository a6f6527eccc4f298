netwake:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('NETWAKE_DB', 'netwake.duckdb') }}"
      threads: 2
      config_options:
        autoinstall_known_extensions: false
