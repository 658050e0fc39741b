"""The links through which clients see a trip. A revoked link stays, so that every link ever issued is listed."""

import secrets
import time
from dataclasses import dataclass

from sqlalchemy import Column, Connection, Double, ForeignKey, String, Table, insert, select, update

from itinerary.store.base import NOW, metadata

links = Table(
    "links",
    metadata,
    Column("token", String, primary_key=True),
    Column("trip_id", ForeignKey("trips.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("label", String, nullable=False),
    Column("created_at", Double, nullable=False, default=NOW),
    Column("expires_at", Double),
    Column("revoked_at", Double),
)


@dataclass(frozen=True)
class Link:
    token: str
    trip_id: str
    label: str
    created_at: float
    expires_at: float | None
    revoked_at: float | None

    @property
    def works(self) -> bool:
        return self.revoked_at is None and (self.expires_at is None or self.expires_at > time.time())


def add(db: Connection, trip_id: str, label: str = "", expires_at: float | None = None) -> str:
    token = secrets.token_urlsafe(24)
    db.execute(insert(links), {"token": token, "trip_id": trip_id, "label": label, "expires_at": expires_at})
    return token


def get(db: Connection, token: str) -> Link | None:
    row = db.execute(select(links).where(links.c.token == token)).first()
    return Link(**row._mapping) if row else None


def of_trip(db: Connection, trip_id: str) -> list[Link]:
    rows = db.execute(select(links).where(links.c.trip_id == trip_id).order_by(links.c.created_at.desc()))
    return [Link(**row._mapping) for row in rows]


def change(db: Connection, trip_id: str, token: str, label: str, expires_at: float | None) -> None:
    this = (links.c.trip_id == trip_id) & (links.c.token == token)
    db.execute(update(links).where(this).values(label=label, expires_at=expires_at))


def revoke(db: Connection, trip_id: str, token: str) -> None:
    this = (links.c.trip_id == trip_id) & (links.c.token == token) & links.c.revoked_at.is_(None)
    db.execute(update(links).where(this).values(revoked_at=NOW))
