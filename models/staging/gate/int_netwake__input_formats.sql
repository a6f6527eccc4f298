-- One row per input, part and column of times, numbers or attributes as text: how to read it.
-- 01/02/2026 and 1,234 have two readings, and the column's other values say which is meant.

{%- do netwake_check_listed_columns('netwake_segment_by', ['members']) %}
{%- do netwake_check_listed_columns('netwake_categorical', ['members', 'member_snapshots']) %}

with counts as (
    select
        '' as input,
        0 as part,
        '' as origin,
        '' as column_name,
        '' as column_type,
        0 as given_count,
        0 as parsed_count,
        0 as first_only_count,
        0 as second_only_count,
        0 as padded_count,
        '' as ambiguous_example,
        '' as year_first_example
    where false
    {% for input in netwake_inputs() %}
        {% for part in netwake_input_parts(input) %}
            {{ netwake_count_readings(input, part) }}
        {% endfor %}
    {% endfor %}
),

readings as (
    select
        *,
        first_only_count = 0 and second_only_count > 0 as is_swapped,
        -- Codes such as 007 are no amounts. A few words among numbers are mistakes, not categories.
        column_type = 'attribute' and (
            sum(padded_count) over same_column > 0
            or sum(parsed_count) over same_column <= 0.5e0 * sum(given_count) over same_column
        ) as is_category
    from counts
    window same_column as (partition by input, column_name)
)

select
    input,
    part,
    origin,
    column_name,
    column_type,
    is_swapped,
    is_category,
    case
        when year_first_example is not null then year_first_example
        when not is_category and (first_only_count > 0) = (second_only_count > 0)
            then ambiguous_example
    end as ambiguous_example
from readings
