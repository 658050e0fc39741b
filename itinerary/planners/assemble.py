"""From a skeleton and its pieces to a scheduled, priced and checked itinerary. The same input gives the same result."""

import datetime as dt

from itinerary.planners.booked import booked_items
from itinerary.planners.checklist import OWN, refresh_checklist
from itinerary.planners.faults import faults
from itinerary.planners.pieces import SECTION_OF, DayStub, Order, Piece, Revision, Skeleton
from itinerary.trips.itinerary import Day, Item, Itinerary
from itinerary.trips.mend import mend
from itinerary.trips.mentions import drop_stale_mentions
from itinerary.trips.open_slots import open_journey, open_sight
from itinerary.trips.schedule import travel
from itinerary.trips.schedule.clock import DAY, at, minute_of
from itinerary.trips.schedule.days import nights_of, plan_days, same_town
from itinerary.trips.schedule.writing import describe_journeys

__all__ = ["assemble", "booked_items", "faults", "skeleton_of"]

_LATEST_ARRIVAL = at(21)
_MOST_PARKED = 200


def assemble(order: Order, skeleton: Skeleton, pieces: list[Piece], current: Itinerary | None = None) -> Itinerary:
    """With a revision, only the unlocked items in the pieces' scopes are replaced. No argument is changed."""
    revision = order.revision
    it = _cleared(current or revision.base, revision, skeleton, pieces) if revision else _empty(order, skeleton)
    is_new_route = revision is None or revision.reroute
    if is_new_route:
        ids = {item.id for item in it.items + it.parked}
        it.items += [item for item in booked_items(it.brief, [*it.stops, it.origin]) if item.id not in ids]
    kept = set() if is_new_route else {item.id for item in it.items}
    _add_items(it, pieces)
    _add_texts(it, pieces)
    if is_new_route:
        _add_open_slots(it)
    _leave_home_in_time(it, kept)
    # An agent who asks for a fuller day or a grander hotel must not see code undo it.
    tolerated = ("pace", "over_budget") if revision and revision.wish else ()
    mend(it, {item.id for item in it.items} - kept, tolerated)
    if revision:
        drop_stale_mentions(it, (current or revision.base).items)
    del it.parked[:-_MOST_PARKED]
    if revision is None or not revision.needs_approval or any(piece.checklist for piece in pieces):
        refresh_checklist(it, order.today)
    return it


def skeleton_of(it: Itinerary) -> Skeleton:
    stubs = {day.date: DayStub(**day.model_dump()) for day in it.days}
    for item in it.items:
        if item.kind == "activity" and item.source != "open" and not item.hidden and (stub := stubs.get(item.date)):
            stub.sights.append(item.name)
            stub.area = stub.area or item.area
    stops = [stop.model_copy() for stop in it.stops]
    return Skeleton(title=it.title, summary=it.summary, origin=it.origin, stops=stops, days=list(stubs.values()))


def _empty(order: Order, skeleton: Skeleton) -> Itinerary:
    it = Itinerary(
        title=skeleton.title,
        currency=order.currency,
        brief=order.brief.model_copy(deep=True),
        rates=order.rates.model_copy(deep=True),
        quote=order.quote.model_copy(deep=True),
        stops=[],
        days=[],
        items=[],
    )
    _take_route(it, skeleton)
    return it


def _take_route(it: Itinerary, skeleton: Skeleton) -> None:
    skeleton = skeleton.model_copy(deep=True)
    it.origin, it.stops = skeleton.origin, skeleton.stops
    if not it.edited:
        it.title, it.summary = skeleton.title, skeleton.summary
    it.days = [Day(**{field: getattr(stub, field) for field in Day.model_fields}) for stub in skeleton.days]


def _cleared(base: Itinerary, revision: Revision, skeleton: Skeleton, pieces: list[Piece]) -> Itinerary:
    it = Itinerary.model_validate(base.model_dump())
    if revision.reroute:
        _take_route(it, skeleton)
    scopes = {(piece.section, date) for piece in pieces for date in piece.dates}

    def stays(item: Item) -> bool:
        # A journey from home is planned with the day on which it arrives.
        date = max(item.date, it.brief.start_date) if item.role == "leg" else item.date
        return item.locked or item.hidden or (SECTION_OF[item.kind], date) not in scopes

    it.items, it.spares = list(filter(stays, it.items)), list(filter(stays, it.spares))
    return it


def _add_items(it: Itinerary, pieces: list[Piece]) -> None:
    held = [item for item in it.items if not item.hidden]
    ids = {item.id for item in (*it.items, *it.parked, *it.spares)}

    def own_copy(item: Item) -> Item:
        lists = {field: list(getattr(item, field)) for field in ("tags", "verified")}
        copy = item.model_copy(update=lists | {"tariffs": [tariff.model_copy() for tariff in item.tariffs]})
        while copy.id in ids:
            copy.id += "x"
        ids.add(copy.id)
        return copy

    for piece in pieces:
        for item in map(own_copy, piece.items):
            if not any(_covers(other, item) for other in held):
                it.items.append(item)
            elif item.source != "open":
                it.spares.append(item)
        it.spares += map(own_copy, piece.spares)


def _covers(held: Item, new: Item) -> bool:
    """Whether something that stays already does the new item's job."""
    if held.kind != new.kind:
        return False
    if new.kind == "hotel":
        return same_town(held.city, new.city) and set(nights_of(new)) <= set(nights_of(held))
    if not held.date <= new.date <= travel.arrival_date(held):
        return False
    if new.kind == "transport":
        same_way = same_town(held.city, new.city) and (
            held.to_city == new.to_city or same_town(held.to_city, new.to_city)
        )
        return same_way and travel.role_of(held) == travel.role_of(new)
    return new.meal is not None and new.meal == held.meal


def _add_texts(it: Itinerary, pieces: list[Piece]) -> None:
    written = {day.date: day for piece in pieces for day in piece.days}
    for day in it.days:
        if new := written.get(day.date):
            if not day.edited:
                day.title, day.summary = new.title or day.title, new.summary or day.summary
            day.excursion = new.excursion and new.excursion.model_copy()
    summaries = {city: summary for piece in pieces for city, summary in piece.stop_summaries.items()}
    for stop in it.stops:
        if not stop.edited:
            stop.summary = summaries.get(stop.city) or stop.summary
    if tasks := [task.model_copy() for piece in pieces for task in piece.checklist]:
        # The agent's own tasks count as edited.
        it.checklist = [task for task in it.checklist if task.done or task.edited or task.id.startswith(OWN)]
        ids = {task.id for task in it.checklist}
        it.checklist += [task for task in tasks if task.id not in ids]
    if notes := [note.model_copy() for piece in pieces for note in piece.notes]:
        own = {note.title: note for note in it.notes if note.edited}
        it.notes = [*own.values(), *(note for note in notes if note.title not in own)]


def _add_open_slots(it: Itinerary) -> None:
    """Those that the checks do not ask for. Mending adds the slots for beds, meals and journeys between stops."""
    days, brief = plan_days(it), it.brief
    for day in days.values():
        if day.stop and day.is_full and not day.of_kind("activity"):
            it.items.append(open_sight(day.town_by_day, day.date))
    # Flights that the budget has to cover need a price, even when no planner knows one.
    if brief.budget and brief.budget.includes_flights and it.origin and it.stops:
        first, last, home = it.stops[0].city, it.stops[-1].city, it.origin.city
        for city, to_city, date in ((home, first, brief.start_date), (last, home, brief.end_date)):
            if not same_town(city, to_city) and not days[date].has_leg and not _has_leg_beyond(it, date):
                it.items.append(open_journey(city, to_city, date, "leg"))


def _has_leg_beyond(it: Itinerary, date: dt.date) -> bool:
    dates = [item.date for item in it.items if item.role == "leg"]
    return any(other < date if date == it.brief.start_date else other > date for other in dates)


def _leave_home_in_time(it: Itinerary, kept: set[str]) -> None:
    """A long journey from home with no booked time leaves early enough to arrive on the trip's first day."""
    describe_journeys(it)
    for leg in it.items:
        if leg.role == "leg" and leg.date == it.brief.start_date and not (leg.locked or leg.timed or leg.id in kept):
            arrives = minute_of(it.brief.earliest_start) + travel.clock_minutes(leg)
            if arrives > _LATEST_ARRIVAL and it.stops and not same_town(leg.city, it.stops[0].city):
                leg.date, leg.end_date = leg.date - dt.timedelta(max(1, arrives // DAY)), None
