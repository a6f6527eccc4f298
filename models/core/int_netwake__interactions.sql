-- One row per directed interaction. A response is one towards the author of its thread's query.

with interactions as (
    select * from {{ ref('stg_netwake__interactions') }}
),

posts as (
    select * from {{ ref('stg_netwake__posts') }}
),

queries as (
    select
        thread_id,
        author_id,
        context
    from posts
    where post_type = 'query'
    qualify row_number() over (partition by thread_id order by posted_at, post_id) = 1
)

select
    member_id,
    other_member_id,
    occurred_at,
    weight,
    context
from interactions
union all
select
    posts.author_id as member_id,
    queries.author_id as other_member_id,
    posts.posted_at as occurred_at,
    1e0 as weight,
    coalesce(posts.context, queries.context) as context
from posts
inner join queries on posts.thread_id = queries.thread_id
where posts.post_type = 'response' and posts.author_id != queries.author_id
