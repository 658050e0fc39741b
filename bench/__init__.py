"""Benchmarks and the chaos run. They are not installed."""
