-- One row per fit: product, model, threshold and training share. A sweep varies the threshold or
-- the share and keeps the other at its main value. The fit for targets trains on everyone.

{%- set settings = netwake_adoption_settings() %}
{%- set runs = [] %}
{%- for threshold in ([settings.threshold] + settings.thresholds) | unique %}
    {%- do runs.append((threshold, settings.training_share)) %}
{%- endfor %}
{%- for share in settings.training_shares | unique if share != settings.training_share %}
    {%- do runs.append((settings.threshold, share)) %}
{%- endfor %}

with products as (
    select * from {{ ref('int_netwake__adoption_products') }}
),

models as (
    {% for name in settings.models %}
        select '{{ name }}' as model
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

runs as (
    {% for threshold, share in runs %}
        select
            cast('{{ threshold }}' as double) as threshold,
            cast('{{ share }}' as double) as training_share
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

fits as (
    select
        'evaluation' as purpose,
        models.model,
        runs.threshold,
        runs.training_share
    from models
    cross join runs
    union all
    select
        'targets' as purpose,
        'gmrf_normalized' as model,
        cast('{{ settings.threshold }}' as double) as threshold,
        1e0 as training_share
)

select
    products.product,
    products.batch,
    fits.purpose,
    fits.model,
    fits.threshold,
    fits.training_share,
    fits.threshold = cast('{{ settings.threshold }}' as double) as is_main_threshold,
    fits.training_share = cast('{{ settings.training_share }}' as double) as is_main_share,
    nullif({{ settings.top_k | int }}, 0) as top_k,
    {{ settings.target_ess | int }} as target_ess,
    {{ settings.max_iterations | int }} as max_iterations,
    abs(cast({{ var('netwake_seed') | int }} as bigint)) as seed
from products
cross join fits
