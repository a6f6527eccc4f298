-- One row per described feature.

{{ netwake_tidy('features') }}
