-- One row per member in the members input.

{{ netwake_tidy('members') }}
