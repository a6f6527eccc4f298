{#- The adoption module's vars, checked, with their defaults. The demo has defaults of its own. -#}
{% macro netwake_adoption_settings() %}
    {%- set is_demo = netwake.netwake_input_source('adoptions') == 'demo' -%}
    {%- set usual = ['gmrf_normalized', 'bm3', 'bm3_smoothed', 'naive'] -%}
    {%- set known = usual + ['gmrf_b', 'gmrf_a1', 'gmrf_a2', 'bm1', 'bm2', 'bm4', 'bm5'] -%}
    {%- set settings = {} -%}

    {%- for key, (default, choices) in {
        'models': (known if is_demo else usual, known),
        'graph': ('auto', ['auto', 'connections', 'interactions']),
    }.items() -%}
        {%- set name = 'netwake_adoption_' ~ key -%}
        {%- set given = var(name, default) -%}
        {%- set words = (given if given is sequence and given is not string else [given])
            | map('trim') | map('lower') | unique | list -%}
        {%- if not words or words | reject('in', choices) | list or (key == 'graph' and words[1:]) -%}
            {%- do exceptions.raise_compiler_error(
                name ~ " is '" ~ given ~ "'. Choose from " ~ choices | join(', ') ~ '.') -%}
        {%- endif -%}
        {%- do settings.update({key: words[0] if key == 'graph' else words}) -%}
    {%- endfor -%}

    {%- for key, default in {'products': [], 'attributes': ['*']}.items() -%}
        {%- set name = 'netwake_adoption_' ~ key -%}
        {%- set given = var(name, default) -%}
        {%- set names = given if given is sequence and given is not string else [given] -%}
        {%- do settings.update({key: names | reject('none') | map('trim') | select | list}) -%}
    {%- endfor -%}

    {%- for key, (default, low, high) in {
        'threshold': (5 if is_demo else 1, 0, 10 ** 15),
        'thresholds': ([], 0, 10 ** 15),
        'training_share': (0.8, 0.01, 0.99),
        'training_shares': ([], 0.01, 0.99),
        'top_k': (0, 0, 10 ** 9),
        'target_ess': (100 if is_demo else 400, 100, 10 ** 6),
        'max_iterations': (10000, 100, 10 ** 6),
        'max_edges': (30000000, 1, 10 ** 9),
        'max_products': (200, 1, 10 ** 6),
    }.items() -%}
        {%- set name = 'netwake_adoption_' ~ key -%}
        {%- set given = var(name, default) -%}
        {%- set is_list = default is sequence and given is sequence and given is not string -%}
        {%- set numbers = (given if is_list else [given]) | map('float', -1) | list -%}
        {%- for number in numbers if not low <= number <= high -%}
            {%- do exceptions.raise_compiler_error(
                name ~ " is '" ~ given ~ "'. It takes numbers from " ~ low ~ ' to ' ~ high ~ '.') -%}
        {%- endfor -%}
        {%- do settings.update({key: numbers if default is sequence else numbers[0]}) -%}
    {%- endfor -%}
    {{ return(settings) }}
{% endmacro %}
