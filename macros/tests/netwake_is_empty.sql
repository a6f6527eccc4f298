{% test netwake_is_empty(model) %}
    select * from {{ model }}
{% endtest %}
