"""Tie types in the response graph, and dyadic QAP regression without an n × n matrix."""
