"""Builds through crashes, freezes and faults, with real processes. See `python -m bench.chaos --help`."""
