-- One row per member and candidate.

{{ netwake_tidy('candidates') }}
