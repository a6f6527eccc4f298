-- One row. Stops the models that hold the whole graph in memory before they read too large a one.

select
    {{ netwake_is_graph_small(
        'netwake_interference_max_edges', 100000000, 200, '--exclude tag:interference'
    ) }} as is_small
