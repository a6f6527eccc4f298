-- One row per member and attribute.

{{ netwake_tidy_long('members') }}
