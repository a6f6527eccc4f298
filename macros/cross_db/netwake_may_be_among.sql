{#-
    False for nearly every row whose `columns` are in no row of `relation`, and true for the others.
    It goes before a semi join whose left side DuckDB underestimates and would hold in memory: inside
    coalesce, the rows stream past the relation's hashes. Spark's sort-merge join needs no help.
-#}
{% macro netwake_may_be_among(columns, relation, its_columns) -%}
    {{ return(adapter.dispatch('netwake_may_be_among', 'netwake')(columns, relation, its_columns)) }}
{%- endmacro %}

{% macro default__netwake_may_be_among(columns, relation, its_columns) -%}
    coalesce(
        {{ netwake.netwake_hash(columns) }}
        in (select {{ netwake.netwake_hash(its_columns) }} from {{ relation }}),
        false
    )
{%- endmacro %}

{% macro spark__netwake_may_be_among(columns, relation, its_columns) -%}
    true
{%- endmacro %}
