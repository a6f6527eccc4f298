{#- Prints the first rows of netwake__experiment_problems: a dbt test can only give their number. -#}
{% macro netwake_log_problems() %}
    {%- if execute -%}
        {%- set query -%}
            select kind, name, status, remedy from {{ this }} order by kind, name limit 10
        {%- endset -%}
        {%- for row in run_query(query) -%}
            {%- do log('netwake: %s %s has status %s. %s' | format(*row), info=true) -%}
        {%- endfor -%}
    {%- endif -%}
{% endmacro %}
