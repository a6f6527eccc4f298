{#- netwake_planned_experiments, checked, as a list of (experiment_id, design, variant, share). -#}
{% macro netwake_planned_arms() %}
    {%- set is_demo = netwake.netwake_input_source('connections') == 'demo' -%}
    {%- set plans = var('netwake_planned_experiments', {
        'next_launch': {}, 'next_check': {'design': 'two_part'},
    } if is_demo else {}) or {} -%}
    {%- set example = ' Write it as {my_test: {design: cluster, variants: {control: 50, new: 50}}}.' -%}
    {%- if plans is not mapping -%}
        {%- do exceptions.raise_compiler_error('netwake_planned_experiments is no mapping.' ~ example) -%}
    {%- endif -%}
    {%- set arms = [] -%}
    {%- for experiment_id, given in plans.items() -%}
        {%- set plan = given or {} -%}
        {%- set where = "In netwake_planned_experiments, '" ~ experiment_id ~ "' " -%}
        {%- if plan is not mapping or plan.keys() | reject('in', ['design', 'variants']) | list -%}
            {%- do exceptions.raise_compiler_error(where ~ 'takes design and variants only.' ~ example) -%}
        {%- endif -%}
        {%- set design = plan.get('design', 'cluster') | string | trim | lower -%}
        {%- if design not in ['cluster', 'two_part'] -%}
            {%- do exceptions.raise_compiler_error(
                where ~ "has the design '" ~ design ~ "'. Give 'cluster' or 'two_part'.") -%}
        {%- endif -%}
        {%- set shares = plan.get('variants', {var('netwake_control_variant'): 1, 'treatment': 1}) -%}
        {%- if shares is not mapping or shares | length < 2 -%}
            {%- do exceptions.raise_compiler_error(where ~ 'needs two variants or more.' ~ example) -%}
        {%- endif -%}
        {%- for variant, share in shares.items() -%}
            {%- if not 0.000001 <= share | float(0) <= 1000000 -%}
                {%- do exceptions.raise_compiler_error(
                    where ~ "gives '" ~ variant ~ "' the share '" ~ share ~ "'. Give a positive number.") -%}
            {%- endif -%}
            {%- do arms.append((experiment_id, design, variant, share | float)) -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ return(arms) }}
{% endmacro %}
