"""Copying a trip to new dates, priced afresh and without its bookings."""

import datetime as dt
import re

from sqlalchemy import Connection

from itinerary.editing import history, route
from itinerary.jobs.runtime import Runtime
from itinerary.planners.catalog.wording import trip_summary, trip_title
from itinerary.planners.checklist import OWN, refresh_checklist
from itinerary.store import agency, suppliers, trips, versions
from itinerary.store.agents import Agent
from itinerary.store.trips import Trip
from itinerary.trips.brief import Brief, Food
from itinerary.trips.itinerary import Item, Itinerary
from itinerary.trips.mend import mend
from itinerary.trips.pricing import default_quote
from itinerary.trips.shapes import new_id

# What describes the trip rather than the people who took it. The party stays, as prices need one.
_OF_THE_TRIP = {"adults", "child_ages", "destinations", "start_date", "nights", "interests", "pace", "earliest_start"}


def copy_trip(runtime: Runtime, agent: Agent, trip: Trip, start_date: dt.date, client: str | None) -> str:
    """`client` is None for the same client; for another, the old client's details are dropped."""
    it, today = history.load(runtime.db, trip), dt.date.today()
    _drop_bookings(it)
    if client is not None:
        _hand_to(it, client)
    route.change_route(it, start_date, route.visits_of(it))
    runtime.db.read(_price_afresh, it, today)
    mend(it)  # The weekdays have changed, and bookings have left gaps.
    it.parked = []
    refresh_checklist(it, today)

    def write(db: Connection) -> str:
        trip_id = trips.create(db, agent.id)
        versions.add(db, trip_id, it, "Copied from another trip", after=0)
        return trip_id

    return runtime.db.write(write)


def _drop_bookings(it: Itinerary) -> None:
    it.brief.booked, it.parked, it.accepted = [], [], []
    it.items = [item for item in it.items if not (item.paid_by_client and item.status == "booked")]
    for item in it.items:
        item.move_to(item.plan_moved_to or item.date)
        item.id, item.status, item.confirmation, item.verified = new_id(), "suggested", "", []
        item.edited = item.edited and item.source == "agent"
        if item.kind == "transport":
            item.timed = False  # The timetable was that of the old date.
    for task in it.checklist:
        task.done = False


def _hand_to(it: Itinerary, client: str) -> None:
    old = it.brief
    it.brief = Brief(**old.model_dump(include=_OF_THE_TRIP), client=client, food=Food(meals=old.food.meals))
    home = it.origin.city if it.origin and all(stop.city != it.origin.city for stop in it.stops) else None
    it.items = [item for item in it.items if not item.hidden and home not in (item.city, item.to_city)]
    it.origin, it.spares, it.quote.included, it.quote.excluded = None, [], [], []
    # Planners wrote these around the old client's passports, diets and needs.
    it.notes, it.checklist = [], [task for task in it.checklist if task.id.startswith(OWN) and not task.edited]
    for stop in it.stops:
        stop.summary, stop.edited = "", False
    for day in it.days:
        day.title, day.summary, day.edited = "" if day.edited else day.title, "", False
    for item in it.items:
        item.client_note = item.internal_notes = ""
        if old.client:
            named = re.compile(re.escape(old.client), re.IGNORECASE)
            item.name, item.description = (named.sub(lambda _: client, text) for text in (item.name, item.description))
    it.title, it.summary = trip_title(it.brief, it.stops), trip_summary(it.brief, it.stops, it.items)
    it.edited = False


def _price_afresh(db: Connection, it: Itinerary, today: dt.date) -> None:
    it.rates = agency.load_rates(db)
    house, old = agency.load(db), it.quote
    it.currency = (it.brief.budget and it.brief.budget.currency) or house.currency
    it.quote = default_quote(house, it.brief, today, it.rates)
    it.quote.display, it.quote.included, it.quote.excluded = old.display, old.included, old.excluded
    for item in (*it.items, *it.spares):
        _reprice(db, item)


def _reprice(db: Connection, item: Item) -> None:
    supplier = suppliers.get(db, item.supplier_id) if item.source == "catalog" else None
    if supplier:
        item.tariffs, item.hours = supplier.tariffs, supplier.hours
        item.internal_notes = item.internal_notes or supplier.internal_notes
    else:
        for tariff in item.tariffs:
            tariff.status = "estimated"  # It was quoted for other dates.
