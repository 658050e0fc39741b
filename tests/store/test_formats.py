import json
import zlib

import pytest

from itinerary.config import WorkFailed
from itinerary.jobs import sweeper
from itinerary.store import agents, jobs, outdated, trips, versions
from itinerary.tasks import rewriting
from itinerary.trips import upgrades
from itinerary.trips.itinerary import FORMAT_VERSION
from tests.factories import itinerary

pytestmark = pytest.mark.both_databases


def store_as(db, format, fields):
    trip_id = trips.create(db, agents.built_in(db).id)
    versions.add(db, trip_id, itinerary(), "Built", after=0)
    versions.label(db, trip_id, 1, format=format, body=zlib.compress(json.dumps(fields).encode()))
    return trip_id


def test_earlier_format_opens_at_once_and_a_job_rewrites_it_in_batches(runtime, monkeypatch):
    earlier = FORMAT_VERSION - 1
    monkeypatch.setitem(upgrades.STEPS, earlier, lambda fields: fields.update(title=fields.pop("heading")))
    monkeypatch.setattr(rewriting, "_BATCH", 2)
    monkeypatch.setattr(sweeper, "GRACE_SECONDS", 0)
    fields = itinerary().model_dump(mode="json", exclude={"title"}) | {"heading": "Kept", "format": earlier}
    trip_ids = [runtime.db.write(store_as, earlier, fields) for _ in range(5)]
    assert runtime.db.read(versions.load, trip_ids[0], 1).title == "Kept"

    sweeper.sweep(runtime)
    sweeper.sweep_until_idle(runtime)
    assert [job.status for job in runtime.db.read(jobs.recent, "rewrite")] == ["done"]
    assert runtime.db.read(outdated.some, 1) == []
    monkeypatch.delitem(upgrades.STEPS, earlier)
    assert {runtime.db.read(versions.load, trip_id, 1).title for trip_id in trip_ids} == {"Kept"}


def test_later_format_is_refused(db):
    trip_id = db.write(store_as, FORMAT_VERSION + 1, {})
    with pytest.raises(WorkFailed, match="newer release"):
        db.read(versions.load, trip_id, 1)
