{#- The rows of int_netwake__features that have a column in the snapshots, from one source or all. -#}
{% macro netwake_features(source=none) %}
    {%- set rows = netwake.netwake_all_rows(ref('int_netwake__features'))
        | selectattr('column_name') | sort(attribute='column_name') | list -%}
    {{ return(rows | selectattr('source', 'eq', source) | list if source else rows) }}
{% endmacro %}

{#- Further select items, which turn an attribute table's rows into one column for each feature. -#}
{% macro netwake_pivot_features(source) -%}
    {%- for feature in netwake.netwake_features(source) %},
        max(case when name = {{ netwake.netwake_literal(feature.name) }}
            then {{ 'text_value' if feature.is_category else 'number_value' }} end
        ) as {{ feature.column_name }}
    {%- endfor %}
{%- endmacro %}
