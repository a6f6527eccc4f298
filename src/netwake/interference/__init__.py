"""Experiments on a network: spillover, clusters and designs."""
