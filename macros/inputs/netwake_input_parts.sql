{#-
    An input's parts: a host's relation, or each set of files that share a layout. A part has
    `relation`, `origin` (for messages), `is_semicolon`, `columns` (declared name: column) and
    `others` (lower-case name: column); a column has `sql` and `family`. Before its first run an
    input has no parts, so that a fresh clone compiles.
-#}
{% macro netwake_input_parts(input) %}
    {%- set files = ref('int_netwake__input_files') -%}
    {%- set answers = netwake.netwake_answers() -%}
    {%- if input in answers -%}
        {{ return(answers[input]) }}
    {%- endif -%}
    {%- set layouts = [] -%}
    {%- if netwake.netwake_input_source(input) == 'ref' -%}
        {#- Rendering the var is what makes the host's model a parent. -#}
        {%- set relation = var('netwake_' ~ input) -%}
        {%- if execute and netwake.netwake_is_building() -%}
            {%- set columns = [] -%}
            {%- for row in run_query('describe select * from ' ~ relation) -%}
                {%- do columns.append([row[0], row[1]]) -%}
            {%- endfor -%}
            {%- do layouts.append([relation, relation, false, columns]) -%}
        {%- endif -%}
    {%- else -%}
        {%- for _, rows in netwake.netwake_rows(files, input) | groupby('part') -%}
            {%- do layouts.append([
                netwake.netwake_read_parquet(rows | map(attribute='path') | sort),
                rows | map(attribute='origin') | min,
                rows[0].is_semicolon,
                fromjson(rows[0].column_types),
            ]) -%}
        {%- endfor -%}
    {%- endif -%}

    {%- set parts = [] -%}
    {%- for relation, origin, is_semicolon, columns in layouts -%}
        {%- do parts.append(dict(
            netwake.netwake_match_columns(input, relation, origin, columns),
            origin=origin, is_semicolon=is_semicolon, number=loop.index,
        )) -%}
    {%- endfor -%}
    {%- set count = netwake.netwake_other_names(parts) | length -%}
    {%- if count > 500 -%}
        {%- do exceptions.raise_compiler_error(
            'netwake input ' ~ input ~ ' has ' ~ count ~ ' columns of its own, and the limit is 500.'
            ~ ' Keep those that you need.') -%}
    {%- endif -%}
    {%- do answers.update({input: parts}) -%}
    {{ return(parts) }}
{% endmacro %}

{% macro netwake_other_names(parts) %}
    {{ return(parts | map(attribute='others') | map('list') | sum(start=[]) | unique | sort) }}
{% endmacro %}
