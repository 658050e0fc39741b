"""Agents, sign-in links and the agency."""
