-- One row per input and key that is given more than once.
-- depends_on: {{ ref('int_netwake__input_checks') }}

select
    '' as input,
    {{ netwake_hash(['0']) }} as key_hash,
    cast(0 as bigint) as extra_count,
    '' as example
where false

{% for input, declaration in netwake_inputs().items() if declaration.key %}
    {% set typed = netwake_typed(input) %}
    {% if typed.sql %}
        {% set key_hash = netwake_hash(declaration.key) %}
        union all
        select
            '{{ input }}' as input,
            {{ key_hash }} as key_hash,
            count(*) - 1 as extra_count,
            concat_ws(', ', {{ declaration.key | join(', ') }}) as example
        from ({{ typed.sql }}) as typed
        -- Hashes are far cheaper to group than keys, and leave only a few keys to look at.
        where
            {{ netwake_is_sound(input) }}
            and {{ key_hash }} in (
                select {{ key_hash }}
                from ({{ typed.sql }}) as hashed
                group by 1
                having count(*) > 1
            )
        group by {{ declaration.key | join(', ') }}
        having count(*) > 1
    {% endif %}
{% endfor %}
