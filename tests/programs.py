"""Outside programs that some tests need."""

import shutil
from pathlib import Path

import pytest


def need(name):
    """The program's path; without it the test is skipped."""
    # Debian keeps PostgreSQL's server programs off the PATH.
    found = shutil.which(name) or next(map(str, Path("/usr/lib/postgresql").glob(f"*/bin/{name}")), None)
    return found or pytest.skip(f"{name} is not installed")
