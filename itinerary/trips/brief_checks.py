"""Answers that are each well formed, but cannot all be true."""

import datetime as dt
from collections.abc import Callable, Iterator
from typing import NamedTuple
from zoneinfo import ZoneInfo

from itinerary.trips.brief import BookedJourney, BookedStay, Brief
from itinerary.trips.itinerary import Place
from itinerary.trips.places import fold, zone_at

Locate = Callable[[str], Place | None]

# A connecting flight may come a day or two before the first day, or after the last.
_CONNECTION = dt.timedelta(2)


class Problem(NamedTuple):
    field: str
    row: int | None  # The index in `brief.booked`, when the field is a booking's.
    message: str


def problems(brief: Brief, locate: Locate) -> list[Problem]:
    found = []
    if (stops := len(set(map(fold, brief.destinations)))) > brief.nights:
        message = f"{stops} stops need at least {stops} nights. Add nights, or leave out a stop."
        found.append(Problem("nights", None, message))
    if brief.lodging.rooms and brief.lodging.rooms > brief.travellers:
        found.append(Problem("rooms", None, f"That is more rooms than travellers ({brief.travellers})."))
    for row, booking in enumerate(brief.booked):
        faults = _of_stay(booking, brief) if isinstance(booking, BookedStay) else _of_journey(booking, brief, locate)
        found += [Problem(field, row, message) for field, message in faults]
    return found


def _outside(what: str, brief: Brief) -> str:
    return f"{what} is outside the trip, which runs from {brief.start_date:%d %b %Y} to {brief.end_date:%d %b %Y}."


def _of_stay(stay: BookedStay, brief: Brief) -> Iterator[tuple[str, str]]:
    if not brief.start_date <= stay.start < brief.end_date:
        yield "start", _outside(f"The stay at {stay.name}", brief)
    elif stay.start + dt.timedelta(stay.nights) > brief.end_date:
        yield "nights", _outside(f"The last night at {stay.name}", brief)


def _of_journey(journey: BookedJourney, brief: Brief, locate: Locate) -> Iterator[tuple[str, str]]:
    what = f"The {journey.mode} from {journey.city} to {journey.to_city}"
    first, last = brief.start_date - _CONNECTION, brief.end_date + _CONNECTION
    for field, moment in (("start", journey.start), ("end", journey.end)):
        if not first <= moment.date() <= last + _CONNECTION * (field == "end"):
            yield field, _outside(what, brief)
            return
    zones = []
    for field, city, given in (("zone", journey.city, journey.zone), ("to_zone", journey.to_city, journey.to_zone)):
        place = None if given else locate(city)
        if not given and place is None:
            yield field, f'The catalog does not know "{city}", so give its time zone, such as Europe/Lisbon.'
        zones.append(zone_at(place) if place else given)
    if all(zones):
        # Within one zone, Python compares clock times and not moments.
        leaves, arrives = (
            journey.start.replace(tzinfo=ZoneInfo(zones[0])),
            journey.end.replace(tzinfo=ZoneInfo(zones[1])),
        )
        if arrives.timestamp() <= leaves.timestamp():
            yield "end", f"{what} arrives before it leaves. Give the local date and time at each end."
