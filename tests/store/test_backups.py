from contextlib import closing

import pytest
from sqlalchemy import select

from itinerary.config import Settings, UserError
from itinerary.jobs.control import run_here
from itinerary.store import installation, schema
from itinerary.store.backups import back_up, restore_from
from itinerary.store.opening import open_database
from itinerary.tasks.wiring import open_runtime
from tests.builds.conftest import submitted


def every_row(db):
    return {table.name: set(map(repr, db.execute(select(table)))) for table in schema.all_tables().sorted_tables}


@pytest.fixture
def backup(runtime, tmp_path):
    run_here(runtime, submitted(runtime).id)
    back_up(runtime.settings, tmp_path / "backup")
    return tmp_path / "backup"


@pytest.mark.both_databases
def test_restore_brings_back_every_row_and_saves_what_it_replaces(runtime, backup, tmp_path):
    before = runtime.db.read(every_row)
    runtime.db.write(installation.put, "later", "work")
    saved = restore_from(runtime.settings, backup)
    assert runtime.db.read(every_row) == before
    restore_from(runtime.settings, saved)
    assert runtime.db.read(installation.get, "later") == "work"
    assert backup.stat().st_mode & 0o777 == 0o600


def test_backup_moves_an_installation_to_postgresql(runtime, backup, empty_postgresql, tmp_path):
    moved = Settings(
        data_dir=tmp_path / "moved", database_url=empty_postgresql, secret_key="a key that the hosts share"
    )
    restore_from(moved, backup)
    with closing(open_runtime(moved)) as there:
        assert there.db.read(every_row)["versions"] == runtime.db.read(every_row)["versions"]
        assert run_here(there, submitted(there).id).status == "done"


@pytest.mark.sqlite_only
def test_restore_replaces_a_database_too_damaged_to_open(runtime, backup):
    before = runtime.db.read(every_row)
    runtime.close()
    runtime.db.path.write_bytes(b"damaged" * 1000)
    restore_from(runtime.settings, backup)
    with closing(open_database(runtime.settings)) as db:
        assert db.read(every_row) == before


@pytest.mark.parametrize("spoil", [lambda whole: b"", lambda whole: b"text", lambda whole: whole[: len(whole) // 2]])
def test_broken_backup_is_refused_and_changes_nothing(runtime, backup, spoil):
    before = runtime.db.read(every_row)
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(UserError, match="not a whole backup"):
        restore_from(runtime.settings, backup)
    assert runtime.db.read(every_row) == before
