-- One row per notification, recipient and channel.

{{ netwake_tidy('notifications') }}
