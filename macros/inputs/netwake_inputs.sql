{#-
    Every input, declared once. Typing, the gate, tidying, the input issues and docs/inputs.md
    all follow from this.

    required, optional   column: type
    key                  rows that repeat it are set aside, and the earliest is kept
    time                 orders repeats; rows after netwake_as_of are not read
    is_history           rows long before netwake_start_date are not read either
    is_activity          its times set the run's clock
    kind                 the column whose values the gate counts rows by
    amount               a number that stands for 1 where it is not given
    pair                 two ids; a row where they are equal is a self-loop
    span                 two times; a row where the second comes first is set aside
    others               what every undeclared column is: 'attribute' or 'number'
    one_of, between      the values that a column may hold

    Types: id (as netwake_id_type), label (an id that is always text), text (trimmed),
    word (trimmed, lower case), time, date, number, boolean.
-#}
{% macro netwake_inputs() %}
    {{ return({
        'members': {
            'required': {'member_id': 'id'},
            'optional': {'joined_at': 'time'},
            'key': ['member_id'], 'time': 'joined_at', 'others': 'attribute',
        },
        'member_snapshots': {
            'required': {'member_id': 'id', 'snapshot_date': 'date'},
            'key': ['member_id', 'snapshot_date'], 'time': 'snapshot_date', 'others': 'attribute',
        },
        'connections': {
            'required': {'member_id': 'id', 'other_member_id': 'id'},
            'optional': {'connected_at': 'time', 'disconnected_at': 'time', 'weight': 'number'},
            'time': 'connected_at', 'pair': ['member_id', 'other_member_id'],
            'span': ['connected_at', 'disconnected_at'], 'amount': 'weight',
            'between': {'weight': [0, none]},
        },
        'interactions': {
            'required': {'member_id': 'id', 'other_member_id': 'id'},
            'optional': {'occurred_at': 'time', 'weight': 'number', 'context': 'text'},
            'time': 'occurred_at', 'is_history': true, 'pair': ['member_id', 'other_member_id'],
            'kind': 'context', 'amount': 'weight',
            'between': {'weight': [0, none]},
        },
        'posts': {
            'required': {
                'post_id': 'id', 'thread_id': 'id', 'author_id': 'id', 'post_type': 'word',
                'posted_at': 'time',
            },
            'optional': {'context': 'text'},
            'key': ['post_id'], 'time': 'posted_at',
            'one_of': {'post_type': ['query', 'response']},
        },
        'sessions': {
            'required': {'session_id': 'id', 'member_id': 'id', 'started_at': 'time'},
            'optional': {'entry_channel': 'word', 'notification_id': 'id'},
            'key': ['session_id'], 'time': 'started_at', 'is_history': true, 'is_activity': true,
        },
        'notifications': {
            'required': {
                'notification_id': 'id', 'recipient_id': 'id', 'channel': 'word', 'sent_at': 'time',
            },
            'optional': {
                'actor_id': 'id', 'product': 'text', 'action_type': 'text', 'action_id': 'id',
            },
            'key': ['notification_id', 'recipient_id', 'channel'],
            'time': 'sent_at', 'is_history': true, 'is_activity': true,
        },
        'events': {
            'required': {'member_id': 'id', 'event_name': 'text', 'occurred_at': 'time'},
            'optional': {'value': 'number', 'session_id': 'id'},
            'time': 'occurred_at', 'is_history': true, 'is_activity': true,
            'kind': 'event_name', 'amount': 'value',
        },
        'outcomes': {
            'required': {'member_id': 'id'},
            'optional': {'experiment_id': 'label'},
            'key': ['member_id', 'experiment_id'], 'others': 'number',
        },
        'assignments': {
            'required': {'experiment_id': 'label', 'member_id': 'id', 'variant': 'label'},
            'optional': {'assigned_at': 'time', 'cluster_id': 'label'},
            'key': ['experiment_id', 'member_id', 'variant'], 'time': 'assigned_at',
            'kind': 'variant',
        },
        'recommendations': {
            'required': {
                'set_id': 'id', 'member_id': 'id', 'candidate_id': 'id', 'is_invited': 'boolean',
            },
            'optional': {'shown_at': 'time', 'source': 'word'},
            'key': ['set_id', 'candidate_id'], 'time': 'shown_at', 'is_history': true,
            'pair': ['member_id', 'candidate_id'],
        },
        'candidates': {
            'required': {'member_id': 'id', 'candidate_id': 'id', 'p_connect': 'number'},
            'key': ['member_id', 'candidate_id'], 'pair': ['member_id', 'candidate_id'],
            'between': {'p_connect': [0, 1]},
        },
        'adoptions': {
            'required': {'member_id': 'id', 'product': 'text'},
            'key': ['member_id', 'product'],
        },
        'experiments': {
            'required': {'experiment_id': 'label'},
            'optional': {'control_variant': 'label', 'started_at': 'time', 'ended_at': 'time'},
            'key': ['experiment_id'],
        },
        'variants': {
            'required': {'experiment_id': 'label', 'variant': 'label', 'expected_share': 'number'},
            'key': ['experiment_id', 'variant'], 'kind': 'variant',
            'between': {'expected_share': [0, none]},
        },
        'metrics': {
            'required': {'metric': 'text', 'event_name': 'text'},
            'optional': {
                'aggregation': 'word', 'denominator_event_name': 'text',
                'is_downstream': 'boolean', 'product': 'text', 'estimator': 'word',
            },
            'key': ['metric'],
            'one_of': {
                'aggregation': ['sum', 'count', 'any'],
                'estimator': ['raw', 'winsorized', 'trimmed', 'cuped'],
            },
        },
        'validations': {
            'required': {
                'validation': 'text', 'design': 'word', 'product': 'text',
                'recipient_experiment_id': 'label',
            },
            'optional': {'actor_experiment_id': 'label'},
            'key': ['validation'],
            'one_of': {'design': ['product_filter', 'dual']},
        },
        'features': {
            'required': {'feature': 'word'},
            'optional': {'family': 'word', 'is_actionable': 'boolean', 'min_change': 'number'},
            'key': ['feature'],
        },
    }) }}
{% endmacro %}
