-- One row per member: anyone named in any input.

{%- set id_columns = {
    'members': ['member_id'],
    'member_snapshots': ['member_id'],
    'connections': ['member_id', 'other_member_id'],
    'interactions': ['member_id', 'other_member_id'],
    'posts': ['author_id'],
    'sessions': ['member_id'],
    'notifications': ['recipient_id', 'actor_id'],
    'events': ['member_id'],
    'outcomes': ['member_id'],
    'assignments': ['member_id'],
    'recommendations': ['member_id', 'candidate_id'],
    'candidates': ['member_id', 'candidate_id'],
    'adoptions': ['member_id'],
} %}

with members as (
    select * from {{ ref('stg_netwake__members') }}
),

named as (
    {% for input, columns in id_columns.items() %}
        {% for column in columns %}
            select {{ column }} as member_id from {{ ref('stg_netwake__' ~ input) }}
            {% if not loop.last %}union{% endif %}
        {% endfor %}
        {% if not loop.last %}union{% endif %}
    {% endfor %}
)

select
    named.member_id,
    members.joined_at
from named
left join members on named.member_id = members.member_id
where named.member_id is not null
