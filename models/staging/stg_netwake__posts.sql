-- One row per post. Where a query is set aside, so are its thread's later queries, which would
-- otherwise be given its answers.

{%- set typed = netwake_typed('posts') %}

with posts as (
    {{ netwake_tidy('posts') }}
),

lost_queries as (
    select
        thread_id,
        post_id,
        posted_at
    {% if typed.sql %}
        from ({{ typed.sql }}) as typed
        where post_type = 'query' and not ({{ netwake_is_sound('posts') }})
    {% else %}
        from posts
        where false
    {% endif %}
    qualify row_number() over (
        partition by thread_id order by posted_at nulls first, post_id nulls first
    ) = 1
)

select posts.*
from posts
left join lost_queries as lost on posts.thread_id = lost.thread_id
where
    lost.thread_id is null
    or posts.post_type = 'response'
    or posts.post_id = lost.post_id
    or posts.posted_at < lost.posted_at
    or (posts.posted_at = lost.posted_at and posts.post_id < lost.post_id)
