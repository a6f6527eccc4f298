-- One row per product, model, threshold and training share.

select
    product,
    model,
    threshold,
    training_share,
    is_main,
    training_members,
    test_members,
    test_adopters,
    accuracy,
    predicted_adopters,
    precision,
    top_k,
    precision_at_top_k,
    precision_at_top_1000,
    precision_at_top_2000,
    auc,
    log_loss,
    status
from {{ ref('int_netwake__adoption_fit') }}
where part = 'evaluation'
