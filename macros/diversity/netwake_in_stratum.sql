{#- Joins int_netwake__diversity_cases to int_netwake__diversity_strata. -#}
{% macro netwake_in_stratum(cases, strata) -%}
    {%- for key in ['outcome', 'source', 'population', 'measure', 'stratum'] -%}
        {{ cases }}.{{ key }} = {{ strata }}.{{ key }}{{ ' and ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
