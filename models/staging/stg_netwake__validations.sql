-- One row per validation.

{{ netwake_tidy('validations') }}
