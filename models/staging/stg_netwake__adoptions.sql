-- One row per member and adopted product.

{{ netwake_tidy('adoptions') }}
