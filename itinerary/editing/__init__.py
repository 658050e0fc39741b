"""Edits, versions, changes asked in words, and publishing."""
