"""What follows every change to an itinerary."""

import datetime as dt

from itinerary.trips.checks import check
from itinerary.trips.itinerary import Itinerary
from itinerary.trips.pricing import price
from itinerary.trips.schedule import schedule


def settle(it: Itinerary, rearrange: frozenset[dt.date] = frozenset()) -> None:
    """Sorts, schedules, prices and checks in place. Nothing is dropped, and nothing changes its day.

    The order within a day is kept too, except on the dates to rearrange.
    """
    days = schedule(it, rearrange)
    price(it)
    it.findings = check(it, days)
