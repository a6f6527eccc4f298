"""Structural diversity: of members' networks, and of the sets recommended to them."""
