"""Streaming calls to model providers."""
