models:
  - name: netwake__input_issues
    description: >
      Rows that were set aside and files that were not read. One row per input, issue and column;
      empty when the inputs are tidy.
    config:
      schema: null
      contract: {enforced: true}
      tags: [attribution, experiments, inequality, interference, diversity, ties, retention, adoption]
    data_tests:
      - netwake_is_empty:
          name: netwake_inputs_are_tidy__see_netwake__input_issues
          config: {severity: warn}
    columns:
      - name: input
        data_type: string
        description: The input's name, or `data_dir` for a file that belongs to no input.
      - name: issue
        data_type: string
        description: >
          `missing_value` (a required column is empty), `repeated_key` (the earliest row is kept),
          `self_loop`, `ends_before_start`, `response_without_query`,
          `unparsable_value` (only within
          netwake_max_bad_share) or `unknown_file`.
      - name: column_name
        data_type: string
        description: The first column at fault, where the issue has one.
      - name: row_count
        data_type: bigint
        description: Number of rows set aside; for `unknown_file`, number of files.
      - name: example
        data_type: string
        description: One such value, key or file name.
