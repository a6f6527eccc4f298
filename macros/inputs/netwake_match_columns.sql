{#-
    Pairs a relation's [name, type] columns with the declared ones, or stops with what is wrong.
    A column without a type is a folder's name that the relation does not hold.
-#}
{% macro netwake_match_columns(input, relation, origin, columns) %}
    {%- set declaration = netwake.netwake_inputs()[input] -%}
    {%- set where = 'netwake input ' ~ input ~ ' (' ~ origin ~ ')' -%}
    {%- set types = netwake.netwake_column_types(input) -%}
    {%- set declared = {} -%}
    {%- for name in types -%}
        {%- do declared.update({name | replace('_', ''): name}) -%}
    {%- endfor -%}

    {%- set found = {'columns': {}, 'others': {}} -%}
    {%- set selected, undeclared = [], {} -%}
    {%- set filler = netwake.netwake_name_filler() -%}
    {%- set ignored = netwake.netwake_names_var('netwake_ignored_columns') -%}
    {%- for header, type in columns if input ~ '.' ~ header | trim | lower not in ignored -%}
        {%- set plain = header | trim | lower -%}
        {%- set squashed = modules.re.sub(filler, '', plain) -%}
        {%- set name = declared.get(squashed) -%}
        {%- do undeclared.update({} if name else {plain: squashed}) -%}
        {%- set is_index = modules.re.match('unnamed: [\\d.]+$|__index_level_|[.]{3}1$', plain) -%}
        {%- if type and (name or (declaration.others and not is_index)) -%}
            {%- set group = found['columns' if name else 'others'] -%}
            {%- if (name or plain) in group -%}
                {%- do exceptions.raise_compiler_error(
                    where ~ ' has two columns named ' ~ (name or plain) ~ '. Remove one.') -%}
            {%- endif -%}
            {%- set family = netwake.netwake_type_family(type) -%}
            {%- set value = 'input.' ~ netwake.netwake_quote(header) -%}
            {%- if family in ('time', 'zoned') and types.get(name) not in ('time', 'date') -%}
                {#- A time where none is declared, such as a birthday, is read as from a CSV file. -#}
                {%- set value = netwake.netwake_utc(value) if family == 'zoned' else value -%}
                {%- set family = 'text' -%}
            {%- endif -%}
            {%- do selected.append(
                (netwake.netwake_clean_text(value) if family == 'text' else value) ~ ' as c' ~ loop.index) -%}
            {%- do group.update({name or plain: {'sql': 'c' ~ loop.index, 'family': family}}) -%}
        {%- endif -%}
    {%- endfor -%}

    {%- for name in declaration.required if name not in found.columns -%}
        {%- do exceptions.raise_compiler_error(
            where ~ ' has no column ' ~ name ~ '. Its columns are: '
            ~ (columns | map('first') | join(', ') | truncate(300)) ~ '. Add or rename one; '
            ~ input ~ ' needs ' ~ declaration.required | join(', ') ~ '.') -%}
    {%- endfor -%}
    {%- for name in types if undeclared and name not in found.columns -%}
        {%- set pattern = netwake.netwake_lookalikes(name) -%}
        {%- for header, squashed in undeclared.items() if modules.re.match(pattern, squashed) -%}
            {%- do exceptions.raise_compiler_error(
                where ~ ' has no column ' ~ name ~ ', but it has ' ~ header ~ '. If that is the same,'
                ~ ' rename it ' ~ name ~ '. If not, add ' ~ input ~ '.' ~ header
                ~ ' to the var netwake_ignored_columns.') -%}
        {%- endfor -%}
    {%- endfor -%}
    {{ return(dict(
        found, relation='(select ' ~ selected | join(', ') ~ ' from ' ~ relation ~ ' as input)'
    )) }}
{% endmacro %}

{% macro netwake_column_types(input) %}
    {%- set declaration = netwake.netwake_inputs()[input] -%}
    {{ return(dict(declaration.required, **declaration.get('optional', {}))) }}
{% endmacro %}

{#- Any type that is not listed is read as text. -#}
{% macro netwake_type_family(type) %}
    {%- for family, pattern in {
        'integer': 'u?(tiny|small|big|huge)?int(eger)?',
        'float': 'float|real',
        'double': 'double',
        'decimal': 'decimal[(].*',
        'zoned': 'timestamp.* with time zone|timestamptz.*',
        'time': 'timestamp(_[a-z]+)?|date',
        'boolean': 'boolean',
    }.items() if modules.re.match('(' ~ pattern ~ ')$', type | lower) -%}
        {{ return(family) }}
    {%- endfor -%}
    {{ return('text') }}
{% endmacro %}
