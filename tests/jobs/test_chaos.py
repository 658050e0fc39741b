"""The short form of `make chaos`."""

import subprocess
import sys

from tests.programs import need
from tests.services import ROOT


def test_no_build_is_lost_or_paid_for_twice_whatever_is_killed():
    need("redis-server")
    command = [sys.executable, "-m", "bench.chaos", "--builds", "20", "--lease", "4", "--untimed"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=900)
    assert run.returncode == 0, run.stdout + run.stderr
