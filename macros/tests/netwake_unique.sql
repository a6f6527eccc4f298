{#- Fails on each value of the columns that stands in more than one row. -#}
{% test netwake_unique(model, columns) %}
    select {{ columns | join(', ') }}
    from {{ model }}
    -- Hashes are far cheaper to group than keys, and leave only a few keys to look at.
    where
        {{ netwake.netwake_hash(columns) }} in (
            select {{ netwake.netwake_hash(columns) }}
            from {{ model }}
            group by 1
            having count(*) > 1
        )
    group by {{ columns | join(', ') }}
    having count(*) > 1
{% endtest %}
