-- One row per session.

{{ netwake_tidy('sessions') }}
