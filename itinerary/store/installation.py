"""Single values that belong to the whole installation."""

from sqlalchemy import Column, Connection, Double, LargeBinary, String, Table, bindparam, delete, insert, select

from itinerary.store.base import NOW, metadata

installation = Table(
    "installation",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", LargeBinary, nullable=False),
    Column("updated_at", Double, nullable=False, default=NOW),
)

_NAMED = installation.c.name == bindparam("name")
_VALUE = select(installation.c.value).where(_NAMED)
_AGE = select(NOW - installation.c.updated_at).where(_NAMED)


def get_bytes(db: Connection, name: str) -> bytes | None:
    value: bytes | None = db.scalar(_VALUE, {"name": name})
    return value


def get(db: Connection, name: str) -> str | None:
    value = get_bytes(db, name)
    return None if value is None else value.decode()


def age_seconds(db: Connection, name: str) -> float | None:
    return db.scalar(_AGE, {"name": name})


def put(db: Connection, name: str, value: str | bytes | None) -> None:
    """None removes the value."""
    db.execute(delete(installation).where(_NAMED), {"name": name})
    if value is not None:
        db.execute(insert(installation), {"name": name, "value": value.encode() if isinstance(value, str) else value})
