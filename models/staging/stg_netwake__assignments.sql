-- One row per experiment, member and variant, as first assigned.

{{ netwake_tidy('assignments') }}
