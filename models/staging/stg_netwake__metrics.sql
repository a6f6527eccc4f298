-- One row per defined metric.

{{ netwake_tidy('metrics') }}
