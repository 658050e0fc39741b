"""One-time links that set a password. A link with no agent creates the first account."""

import secrets
from dataclasses import dataclass

from sqlalchemy import Column, Connection, Double, ForeignKey, String, Table, delete, insert, select

from itinerary.store.base import NOW, metadata
from itinerary.store.sessions import digest

account_links = Table(
    "account_links",
    metadata,
    Column("digest", String, primary_key=True),
    Column("agent_id", ForeignKey("agents.id")),
    Column("expires_at", Double, nullable=False),
)


@dataclass(frozen=True)
class AccountLink:
    agent_id: str | None


def issue(db: Connection, agent_id: str | None, life_seconds: float) -> str:
    token = secrets.token_urlsafe(24)
    db.execute(delete(account_links).where(account_links.c.expires_at < NOW))
    db.execute(insert(account_links).values(digest=digest(token), agent_id=agent_id, expires_at=NOW + life_seconds))
    return token


def find(db: Connection, token: str) -> AccountLink | None:
    live = (account_links.c.digest == digest(token)) & (account_links.c.expires_at > NOW)
    row = db.execute(select(account_links.c.agent_id).where(live)).first()
    return AccountLink(row.agent_id) if row else None


def withdraw(db: Connection, agent_id: str | None) -> None:
    db.execute(delete(account_links).where(account_links.c.agent_id == agent_id))
