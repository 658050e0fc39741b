"""The two planners, and the assembly of their pieces."""
