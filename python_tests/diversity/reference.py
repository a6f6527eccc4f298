"""The definitions, in networkx."""

import networkx as nx


def ego_measures(graph, member, ks=(1, 2)):
    near = set(graph[member]) - {member}
    ego = nx.Graph({node: (near & set(graph[node])) - {node} for node in near})
    count = nx.number_connected_components
    return {
        "degree": len(ego),
        "neighbor_edges": ego.number_of_edges(),
        "components": count(ego),
        **{f"core{k}_components": count(nx.k_core(ego, k)) for k in ks},
        **{f"brace{k}_components": count(nx.k_truss(ego, k + 2)) for k in ks},
    }
