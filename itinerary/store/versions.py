"""Every state that a trip's itinerary has had."""

import datetime as dt
import zlib

from sqlalchemy import Column, Connection, Double, ForeignKey, Integer, LargeBinary, String, Table, insert, select

from itinerary.config import UserError
from itinerary.store import trips
from itinerary.store.base import NOW, metadata
from itinerary.trips.itinerary import Itinerary

versions = Table(
    "versions",
    metadata,
    Column("trip_id", ForeignKey("trips.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("summary", String, nullable=False),  # What changed.
    Column("name", String, nullable=False, default=""),
    Column("format", Integer, nullable=False, index=True),
    Column("created_at", Double, nullable=False, default=NOW),
    Column("body", LargeBinary, nullable=False),
)


class StaleVersion(UserError):
    def __init__(self) -> None:
        super().__init__("This trip was changed elsewhere since this page was opened.")


def pack(itinerary: Itinerary) -> bytes:
    return zlib.compress(itinerary.model_dump_json().encode(), 1)


def unpack(body: bytes) -> Itinerary:
    return Itinerary.model_validate_json(zlib.decompress(body))


def load(db: Connection, trip_id: str, number: int) -> Itinerary | None:
    body = db.scalar(select(versions.c.body).where(versions.c.trip_id == trip_id, versions.c.number == number))
    return unpack(body) if body else None


def add(db: Connection, trip_id: str, itinerary: Itinerary, summary: str, *, after: int) -> int:
    """Makes this the trip's current version, provided that `after` still is."""
    trip = trips.get(db, trip_id)
    if trip is None or trip.version != after:
        raise StaleVersion
    row = {"trip_id": trip_id, "number": after + 1, "summary": summary, "format": itinerary.format}
    db.execute(insert(versions), row | {"body": pack(itinerary)})
    due, label = _next_due(itinerary)
    trips.change(
        db,
        trip_id,
        **trips.brief_columns(itinerary.brief)
        | trips.labels(itinerary.brief.client, [stop.city for stop in itinerary.stops], itinerary.title),
        version=after + 1,
        total=str(itinerary.payable),
        currency=itinerary.currency,
        estimated=any(item.total and item.price_status == "estimated" for item in itinerary.items if not item.hidden),
        ready=itinerary.ready,
        next_due=due,
        next_due_label=label,
    )
    return after + 1


def _next_due(itinerary: Itinerary) -> tuple[dt.date | None, str]:
    payments = {"Deposit": itinerary.quote.deposit, "Balance": itinerary.quote.balance}
    dated = [(pay.due, label) for label, pay in payments.items() if pay.due and pay.amount and not pay.paid_on]
    dated += [(task.due, task.text) for task in itinerary.checklist if task.due and not task.done]
    return min(dated) if dated else (None, "")
