"""Stored itineraries that still have an earlier format."""

from sqlalchemy import Connection, select

from itinerary.store.versions import versions
from itinerary.trips.itinerary import FORMAT_VERSION


def some(db: Connection, limit: int) -> list[tuple[str, int]]:
    """Trip ids and version numbers."""
    query = select(versions.c.trip_id, versions.c.number).where(versions.c.format < FORMAT_VERSION).limit(limit)
    return [(trip_id, number) for trip_id, number in db.execute(query)]
