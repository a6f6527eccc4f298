-- One row per recommendation set and candidate.

{{ netwake_tidy('recommendations') }}
