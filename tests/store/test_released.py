"""What a release stored opens whole. Never change a file in released/; add one with `tests.store.fill`."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from itinerary.jobs import control
from itinerary.store import jobs, versions
from itinerary.store.backups import restore_from
from itinerary.store.database import DATABASE_FILE
from itinerary.tasks.wiring import open_runtime
from tests.store.fill import EMAIL, app_of, missing, row_counts
from tests.web.conftest import PASSWORD

RELEASED = sorted((Path(__file__).parent / "released").glob("*.sqlite3"))


@pytest.mark.both_databases
@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.stem)
def test_a_released_database_opens_whole(released, settings, tmp_path):
    expected = json.loads(released.with_suffix(".json").read_text())
    if settings.database_url:
        restore_from(settings, Path(shutil.copy(released, tmp_path)))
    else:
        settings.data_dir.mkdir()
        shutil.copy(released, settings.data_dir / DATABASE_FILE)

    with closing(open_runtime(settings)) as runtime:
        assert runtime.db.read(row_counts, expected["rows"]) == expected["rows"]
        browser = app_of(runtime).test_client()
        assert browser.post("/sign-in", data={"email": EMAIL, "password": PASSWORD}).status_code == 303
        for path, texts in expected["pages"].items():
            assert missing(browser, path, texts) == [], path
        assert browser.get("/agency/logo.png").data.startswith(b"\x89PNG")

        stored = select(versions.versions.c.trip_id, versions.versions.c.number)
        for trip_id, number in runtime.db.read(lambda db: db.execute(stored).all()):
            assert runtime.db.read(versions.load, trip_id, number).items
            assert browser.get(f"/trips/{trip_id}/download/itinerary.xlsx").status_code == 200

        [paused] = runtime.db.read(jobs.recent, "build", status="paused")
        control.resume(runtime, paused.id)
        assert control.run_here(runtime, paused.id).status == "done"
