"""Alembic migrations. A file is named for its revision: `0002_what_it_does.py`."""
