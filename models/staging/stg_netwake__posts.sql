-- One row per post.

{{ netwake_tidy('posts') }}
