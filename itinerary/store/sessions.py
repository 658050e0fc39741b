"""Signed-in browsers. A cookie holds only a key, so ending a session here ends it everywhere."""

import hashlib
import secrets

from sqlalchemy import Column, Connection, Double, ForeignKey, String, Table, bindparam, delete, insert, select

from itinerary.store.agents import Agent, agents
from itinerary.store.base import NOW, metadata

LIFE_SECONDS = 30 * 24 * 3600

sessions = Table(
    "sessions",
    metadata,
    Column("digest", String, primary_key=True),
    Column("agent_id", ForeignKey("agents.id"), nullable=False, index=True),
    Column("expires_at", Double, nullable=False),
)

_AGENT = (
    select(agents)
    .join(sessions)
    .where(sessions.c.digest == bindparam("digest"), sessions.c.expires_at > NOW, ~agents.c.disabled)
)


def digest(secret: str) -> str:
    """Only this is stored, so a copy of the database signs nobody in."""
    return hashlib.sha256(secret.encode()).hexdigest()


def start(db: Connection, agent_id: str) -> str:
    key = secrets.token_urlsafe(24)
    db.execute(delete(sessions).where(sessions.c.agent_id == agent_id, sessions.c.expires_at < NOW))
    db.execute(insert(sessions).values(digest=digest(key), agent_id=agent_id, expires_at=NOW + LIFE_SECONDS))
    return key


def agent_for(db: Connection, key: str) -> Agent | None:
    row = db.execute(_AGENT, {"digest": digest(key)}).first()
    return Agent(**row._mapping) if row else None


def end(db: Connection, key: str) -> None:
    db.execute(delete(sessions).where(sessions.c.digest == digest(key)))


def end_all(db: Connection, agent_id: str) -> None:
    db.execute(delete(sessions).where(sessions.c.agent_id == agent_id))
