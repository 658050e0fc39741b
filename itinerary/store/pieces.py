"""What a build has paid for so far. A key is stored once."""

from sqlalchemy import Column, Connection, Double, ForeignKey, String, Table, Text, bindparam, insert, select

from itinerary.store.base import NOW, metadata

pieces = Table(
    "pieces",
    metadata,
    Column("job_id", ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    Column("key", String, primary_key=True),
    Column("stored_at", Double, nullable=False, default=NOW),
    Column("body", Text, nullable=False),
)

_OF_JOB = pieces.c.job_id == bindparam("job")
_ALL = select(pieces.c.key, pieces.c.body).where(_OF_JOB)
_KEYS = select(pieces.c.key).where(_OF_JOB)
_ONE = select(pieces.c.body).where(_OF_JOB, pieces.c.key == bindparam("key"))
_ADD = insert(pieces)


def add(db: Connection, job_id: str, bodies: dict[str, str]) -> None:
    db.execute(_ADD, [{"job_id": job_id, "key": key, "body": body} for key, body in bodies.items()])


def load(db: Connection, job_id: str) -> dict[str, str]:
    return dict(db.execute(_ALL, {"job": job_id}).all())


def keys(db: Connection, job_id: str) -> set[str]:
    return set(db.scalars(_KEYS, {"job": job_id}))


def get(db: Connection, job_id: str, key: str) -> str | None:
    body: str | None = db.scalar(_ONE, {"job": job_id, "key": key})
    return body
