models:
  - name: int_netwake__adoption_fit
    description: Every fit of every product. The outputs each take one part of its rows.
    config:
      tags: [fit]
      meta:
        attributes: "{{ var('netwake_adoption_attributes', ['*']) | as_native }}"
