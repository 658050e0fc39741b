"""Backups. The file is an SQLite database whichever database it came from, so it restores into either."""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select
from sqlalchemy.exc import DatabaseError

from itinerary.config import Settings, UserError
from itinerary.store import schema
from itinerary.store.database import Database, begin_writing, explained_errors, plain_sqlite_engine
from itinerary.store.files import whole_file
from itinerary.store.opening import open_database

_ROWS_A_BATCH = 500


def back_up(settings: Settings, path: Path) -> None:
    with closing(open_database(settings, create=False)) as database:
        if database.path and path.resolve() == database.path.resolve():
            raise UserError(f"{path} is the database itself. Name another file.")
        _save(database, path)


def restore_from(settings: Settings, path: Path) -> Path | None:
    """Returns where the present contents were saved, if there were any."""
    _check(path)
    database, saved = Database(settings), settings.data_dir / f"before-restore-{time.time_ns()}.sqlite3"
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=settings.data_dir) as folder, explained_errors(), closing(database):
        upgraded = Path(folder) / "restore.sqlite3"
        _copy_file(path, upgraded)
        schema.migrate(plain_sqlite_engine(upgraded))
        if database.path:
            _replace_file(upgraded, database.path, saved)
        else:
            open_database(settings).close()
            _save(database, saved)
            with plain_sqlite_engine(upgraded).connect() as source, database.engine.connect() as target:
                _copy_rows(source, target)
    return saved if saved.exists() else None


def _check(path: Path) -> None:
    try:
        with plain_sqlite_engine(path).connect() as db:
            sound = schema.revision_of(db) and db.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
    except DatabaseError:
        sound = False
    if not sound:
        raise UserError(f"{path} is not a whole backup of Itinerary. Nothing was changed.")


def _save(database: Database, path: Path) -> None:
    with whole_file(path, 0o600) as draft, explained_errors():
        if database.path:
            _copy_file(database.path, draft)
            return
        engine = plain_sqlite_engine(draft)
        schema.migrate(engine)
        snapshot = database.engine.execution_options(isolation_level="REPEATABLE READ")
        with snapshot.connect() as source, engine.connect() as target:
            source.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            _copy_rows(source, target)


def _replace_file(source: Path, live: Path, saved: Path) -> None:
    if live.exists():
        try:
            with whole_file(saved, 0o600) as draft:
                _copy_file(live, draft)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:  # Too damaged to open, which is when a restore is needed most.
            live.replace(saved)
    live.touch(0o600)
    _copy_file(source, live)


def _copy_file(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source, timeout=60)) as old, closing(sqlite3.connect(target, timeout=60)) as new:
        old.backup(new)


def _copy_rows(source: Connection, target: Connection) -> None:
    tables = schema.all_tables().sorted_tables
    begin_writing(target)
    for table in reversed(tables):
        target.execute(delete(table))
    for table in tables:
        for rows in source.execute(select(table).execution_options(yield_per=_ROWS_A_BATCH)).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
        if target.dialect.name == "postgresql" and (counter := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, counter.name)
            target.execute(select(func.setval(sequence, func.coalesce(func.max(counter), 0) + 1, False)))
    target.commit()
