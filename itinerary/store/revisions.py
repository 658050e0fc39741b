"""What each job that revises a trip was asked for, and whether the agent is done with it."""

from dataclasses import dataclass

from sqlalchemy import Boolean, Column, Connection, ForeignKey, String, Table, bindparam, insert, select, update

from itinerary.store.base import metadata

revisions = Table(
    "revisions",
    metadata,
    Column("job_id", ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    Column("words", String, nullable=False),
    Column("route", String, nullable=False),  # The stops and dates that it was planned for.
    Column("needs_approval", Boolean, nullable=False),
    Column("closed", Boolean, nullable=False),
)


@dataclass(frozen=True)
class Asked:
    job_id: str
    words: str
    route: str
    needs_approval: bool
    closed: bool = False


_BY_JOB = select(revisions).where(revisions.c.job_id == bindparam("id"))


def get(db: Connection, job_id: str) -> Asked | None:
    row = db.execute(_BY_JOB, {"id": job_id}).first()
    return Asked(**row._mapping) if row else None


def add(db: Connection, asked: Asked) -> None:
    # A double click gets the same job twice.
    if get(db, asked.job_id) is None:
        db.execute(insert(revisions), vars(asked))


def close(db: Connection, job_id: str) -> None:
    db.execute(update(revisions).where(revisions.c.job_id == job_id).values(closed=True))
