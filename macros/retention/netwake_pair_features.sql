{#- Select items for the features of the snapshots aliased `own` and `other`. -#}
{% macro netwake_pair_features() -%}
    {%- for side in ('own', 'other') %}
        {%- for feature in netwake.netwake_features() %}
            {{ side }}.{{ feature.column_name }} as {{ side }}_{{ feature.column_name }},
        {%- endfor %}
        {{ side }}.p_active as {{ side }}_p_active{{ ',' if loop.first }}
    {%- endfor %}
{%- endmacro %}
