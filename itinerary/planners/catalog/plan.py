"""Plans a whole trip from the catalog, then cuts it into pieces. The same order always gives the same plan."""

import hashlib

from itinerary.planners.catalog import wording
from itinerary.planners.catalog.destinations import place_named
from itinerary.planners.catalog.draft import Floor
from itinerary.planners.catalog.filling import fill
from itinerary.planners.catalog.market import Market
from itinerary.planners.catalog.notes import notes_for
from itinerary.planners.catalog.remit import Remit
from itinerary.planners.catalog.route import route
from itinerary.planners.catalog.search import best_floor, floor_of
from itinerary.planners.catalog.writing import items_of, spares_of
from itinerary.planners.library import Library
from itinerary.planners.pieces import SECTION_OF, DayStub, Order, Piece, Skeleton
from itinerary.trips.itinerary import Item

_LONGEST_REVERSED = 21
_NEAR_MISS = 0.5


def plan(order: Order, library: Library) -> tuple[Skeleton, list[Piece]]:
    remit = Remit(order, library)
    floor = _search(remit, library)
    draft, filling = floor.draft, fill(floor)
    items = items_of(draft, filling)
    spares = spares_of(draft, filling, items)
    for item in (*items, *spares):
        _give_id(item)

    brief, everything = order.brief, [*remit.kept, *items]
    days = [wording.described(day, draft.diaries[day.date].day) for day in draft.it.days if day.date in draft.diaries]
    skeleton = Skeleton(
        title=wording.trip_title(brief, draft.stops),
        summary=wording.trip_summary(brief, draft.stops, everything),
        origin=draft.it.origin,
        stops=draft.stops,
        days=[DayStub(**day.model_dump()) for day in days],
    )
    pieces = [
        Piece(
            key=section,
            section=section,
            dates=dates,
            items=[item for item in items if item.kind == kind],
            spares=[item for item in spares if item.kind == kind],
            days=[day for day in days if section == "days" and day.date in dates],
        )
        for kind, section in SECTION_OF.items()
        if (dates := remit.dates_of(section))
    ]
    if remit.covers_extras:
        pieces.append(Piece(key="extras", section="extras", notes=notes_for(brief, draft.stops, days, everything)))
    return skeleton, pieces


def _search(remit: Remit, library: Library) -> Floor:
    """When the best plan falls short, it tries the route backwards, and two branches of one chain."""
    brief, revision, market = remit.brief, remit.revision, Market(remit, library)
    if revision and not revision.reroute:
        return floor_of(market, revision.base.origin, revision.base.stops)
    origin = place_named(brief.origin, library) if brief.origin else None
    visits = route(brief, library, [item for item in remit.kept if item.locked])
    best = best_floor(market, origin, visits)
    others = (
        [(market, visits[::-1])] if len(visits) > 1 and not remit.kept and brief.nights <= _LONGEST_REVERSED else []
    )
    others += [(Market(remit, library, namesakes=True), visits)] if market.has_namesakes else []
    for other_market, other_visits in others:
        if any(best.flaws) or 0 < best.shortfall < best.cost * _NEAR_MISS:
            other = best_floor(other_market, origin, other_visits)
            best = min(best, other, key=lambda floor: (floor.flaws, floor.shortfall > 0))
    return best


def _give_id(item: Item) -> None:
    """The same each time, and another for another place in the same slot."""
    if item.source != "open":
        item.id = hashlib.sha256(f"{item.id} {item.supplier_id}".encode()).hexdigest()[:12]
