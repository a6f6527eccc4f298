-- Does a tie bring later responses beyond what activity explains? And does it matter where the tie
-- formed, or what the later query is about?

select
    tie_context,
    outcome_context,
    term,
    max(coefficient) filter (where model = 'full') as unadjusted,
    max(coefficient) filter (where is_primary) as adjusted,
    max(ci_lower) filter (where is_primary) as ci_lower,
    max(ci_upper) filter (where is_primary) as ci_upper,
    bool_or(is_significant and is_primary) as is_significant,
    max(status) filter (where is_primary) as status
from {{ ref('netwake__tie_regressions') }}
where ties_in_term > 0
group by tie_context, outcome_context, term
order by term, tie_context, outcome_context
