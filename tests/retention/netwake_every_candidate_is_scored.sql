-- Re-ranking neither drops nor adds a candidate.

{{ config(tags='fit') }}

with counts as (
    select
        (select count(*) from {{ ref('stg_netwake__candidates') }}) as given,
        (select count(scores.score) from {{ ref('netwake__candidate_scores') }} as scores) as scored
)

select * from counts
where given != scored
