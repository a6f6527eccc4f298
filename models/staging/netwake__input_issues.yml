models:
  - name: netwake__input_issues
    description: >
      Rows that were set aside or are in doubt, and files that were not read. One row per input,
      issue and column; empty when the inputs are tidy.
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
          `self_loop`, `ends_before_start`, `response_without_query`, `stray_time` (weeks after the
          rest of its input), `unparsable_value` (only within netwake_max_bad_share) or
          `unknown_file`. Rows with `empty_amount` (no value or weight, where like rows have one)
          or `two_spellings` (event names that differ only in letter case) are kept.
      - name: column_name
        data_type: string
        description: The first column at fault, where the issue has one.
      - name: row_count
        data_type: bigint
        description: Number of rows; for `unknown_file`, number of files.
      - name: example
        data_type: string
        description: One such value, key or file name.
