-- One row per member, snapshot date and feature.

{{ netwake_tidy_long('member_snapshots') }}
