"""Passwords, and the throttled check of them."""

from sqlalchemy import Connection
from werkzeug.security import check_password_hash, generate_password_hash

from itinerary.config import UserError
from itinerary.store import account_links, agents, sessions, sign_in_tries
from itinerary.store.agents import Agent
from itinerary.store.database import Database

MIN_CHARACTERS = 10
MAX_CHARACTERS = 200
WINDOW_SECONDS = 15 * 60
# The tight limit is for one address at one account, so that a stranger cannot cheaply lock its owner out.
_TRIES_FROM_ONE_PLACE = 5
_TRIES_IN_ALL = 50


class TooManyTries(UserError):
    def __init__(self) -> None:
        super().__init__(
            f"Too many wrong passwords. Try again in {WINDOW_SECONDS // 60} minutes, or ask an admin for a reset link."
        )


def hashed(password: str) -> str:
    if not MIN_CHARACTERS <= len(password) <= MAX_CHARACTERS:
        raise UserError(f"Choose a password of {MIN_CHARACTERS} to {MAX_CHARACTERS} characters.")
    return generate_password_hash(password)


def verify(database: Database, email: str, password: str, address: str) -> Agent | None:
    """The agent whose password this is. `address` is where the try came from."""
    email = email.strip().lower()[:254]
    # Counted before it is checked, so that tries sent side by side cannot outrun the limit.
    database.write(_count_try, email, address)
    agent = database.read(agents.by_email, email)
    if agent is None or not agent.can_sign_in:
        generate_password_hash(password)  # Takes as long as a check, so the time does not tell who has an account.
        return None
    if not check_password_hash(agent.password_hash, password):
        return None
    database.write(sign_in_tries.forget, email=email, address=address)
    return agent


def _count_try(db: Connection, email: str, address: str) -> None:
    if (
        sign_in_tries.count(db, WINDOW_SECONDS, email=email, address=address) >= _TRIES_FROM_ONE_PLACE
        or sign_in_tries.count(db, WINDOW_SECONDS, email=email) >= _TRIES_IN_ALL
        or sign_in_tries.count(db, WINDOW_SECONDS, address=address) >= _TRIES_IN_ALL
    ):
        raise TooManyTries
    sign_in_tries.add(db, email, address, keep_seconds=WINDOW_SECONDS)


def replace(db: Connection, agent: Agent, password_hash: str) -> str:
    """Ends every session and link of the old password, and returns the key of a new session."""
    agents.change(db, agent.id, password_hash=password_hash)
    account_links.withdraw(db, agent.id)
    sign_in_tries.forget(db, email=agent.email)
    sessions.end_all(db, agent.id)
    return sessions.start(db, agent.id)
