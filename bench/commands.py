"""The command line, from the start of the process to its end."""

import subprocess
import tempfile
from pathlib import Path

from bench.pages import sized_briefs
from bench.rig import row, spread, timed
from tests.services import ITINERARY, environment


def measure():
    with tempfile.TemporaryDirectory() as folder:
        options = {"env": environment(data_dir=Path(folder, "data")), "cwd": folder, "capture_output": True}

        def run(*arguments):
            return spread(
                [timed(subprocess.run, [*ITINERARY, *arguments], check=True, **options) for _ in range(5)], 0.5
            )

        row("`itinerary --help`", run("--help"))
        for size, brief in sized_briefs().items():
            Path(folder, "brief.json").write_text(brief.model_dump_json())
            row(f"`itinerary build`, {size}", run("build", "brief.json", "-o", "trip.xlsx"))
        row("`itinerary builds list`", run("builds", "list"))
        row("`itinerary sweep`", run("sweep"))
