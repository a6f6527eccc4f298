-- One row per defined experiment.

{{ netwake_tidy('experiments') }}
