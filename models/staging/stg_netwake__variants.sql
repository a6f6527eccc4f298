-- One row per experiment and variant with an expected share.

{{ netwake_tidy('variants') }}
