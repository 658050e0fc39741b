"""What mends each finding."""

from collections.abc import Callable
from itertools import takewhile

from itinerary.trips.budget import shortfall
from itinerary.trips.checks import beds, content
from itinerary.trips.checks.party import objections
from itinerary.trips.connections import connections
from itinerary.trips.itinerary import Finding, Item
from itinerary.trips.mend import moves, spares
from itinerary.trips.mend.workbench import Workbench
from itinerary.trips.needs import has_tag
from itinerary.trips.open_slots import open_journey, open_meal, open_sight, open_stay
from itinerary.trips.pricing import price
from itinerary.trips.schedule.days import nights_of, same_town
from itinerary.trips.schedule.travel import is_fixed, role_of

Remedy = Callable[[Workbench, Finding], None]
_MOST_MOVED_FROM_A_DAY = 3


def _for_item(remedy: Callable[[Workbench, Item], None]) -> Remedy:
    def apply(bench: Workbench, finding: Finding) -> None:
        if item := bench.item(finding.item_id):
            remedy(bench, item)

    return apply


def _relocate(bench: Workbench, item: Item) -> None:
    """For an item that is fine, but not on its day."""
    if item.kind == "transport":
        bench.park(item)
    elif item.kind == "hotel":
        _replace(bench, item)
    else:
        vacated = _slot_of(bench, item)
        before = len(bench.days[item.date].items)
        if not moves.move(bench, item, may_trade=True):
            bench.park(item)
        if vacated and len(bench.days[vacated.date].items) < before:
            _refill(bench, vacated)


def _find_time(bench: Workbench, item: Item) -> None:
    if bench.fits(item, item.date):
        item.timed = False
        bench.note_change(item)
    elif item.source == "open":
        bench.remove(item)
    elif item.kind == "meal" or bench.days[item.date].is_full:
        _relocate(bench, item)
    else:
        _lighten(bench, item)


def _free_time(bench: Workbench, item: Item) -> None:
    if not is_fixed(item):
        _relocate(bench, item)
    elif item.kind in ("meal", "activity"):
        _find_time(bench, item)
    else:
        item.timed = False
        bench.note_change(item)


def _lighten(bench: Workbench, item: Item) -> None:
    if not moves.move(bench, item, may_trade=False):
        bench.park(item)


def _slow_down(bench: Workbench, item: Item) -> None:
    day = bench.days[item.date]
    going = [sight for sight in content.beyond_the_pace(day) if bench.may_change(sight)]
    for sight in going[:-_MOST_MOVED_FROM_A_DAY]:
        bench.park(sight)
    for sight in going[-_MOST_MOVED_FROM_A_DAY:]:
        _lighten(bench, sight)


def _replace(bench: Workbench, item: Item) -> None:
    """For an item that would be wrong on any day."""
    vacated = _slot_of(bench, item)
    bench.park(item)
    if vacated:
        _refill(bench, vacated)


def _drop_repeat(bench: Workbench, item: Item) -> None:
    same = [other for other in bench.it.items if not other.hidden and content.identity(other) == content.identity(item)]
    second = next((other for other in (item, *same) if bench.may_change(other)), None)
    if second and len(same) > 1:
        _replace(bench, second)
        bench.it.parked[:] = [other for other in bench.it.parked if other is not second or other.locked]


def _try_another(bench: Workbench, item: Item) -> None:
    """For a hotel that may well do: it is only given up for a better one, or when the agent says so."""
    if bench.by_agent:
        _replace(bench, item)
    elif spares.fill(bench, item):
        bench.it.spares.append(item)


def _slot_of(bench: Workbench, item: Item) -> Item | None:
    """The open slot that the item would leave behind."""
    day = bench.days.get(item.date)
    if day is None or day.stop is None:
        return None
    if item.kind == "transport":
        role = role_of(item)
        return open_journey(item.city, item.to_city or item.city, item.date, role) if role else None
    if item.kind == "hotel":
        return open_stay(day.stop.city, item.date, item.nights or 1) if item.date < bench.it.brief.end_date else None
    city = item.city if day.stretches_of(item) else day.town_by_day
    slot = open_meal(city, item.date, item.meal or "lunch") if item.kind == "meal" else open_sight(city, item.date)
    return slot.model_copy(update={"position": item.position})


def _refill(bench: Workbench, slot: Item) -> None:
    """With a spare if one fits. The slot stays open only where the plan cannot do without it."""
    bench.add(slot)
    if spares.fill(bench, slot):
        return
    day = bench.days[slot.date]
    only_sight = slot.kind == "activity" and len(day.of_kind("activity")) == 1
    needed_on_full_day = day.is_full and (slot.kind == "meal" or only_sight) and bench.fits(slot, slot.date)
    if not (slot.kind == "hotel" or slot.role in ("leg", "excursion") or needed_on_full_day):
        bench.remove(slot)


def _add_meals(bench: Workbench, finding: Finding) -> None:
    day = bench.days[finding.date or bench.it.brief.start_date]
    if day.stop and (bench.by_agent or bench.may_change_day(day)):
        for meal in content.missing_meals(day):
            slot = open_meal(day.town_by_day if meal == "lunch" else day.stop.city, day.date, meal)
            bench.add(slot)
            if not spares.fill(bench, slot) and not bench.by_agent and not bench.fits(slot, day.date):
                bench.remove(slot)


def _add_stay(bench: Workbench, finding: Finding) -> None:
    for stop, first, nights in beds.bedless(bench.it, bench.days):
        if first != finding.date:
            continue
        hotels = [hotel for hotel in beds.hotels_of(bench.days) if stop.check_in <= hotel.date < stop.check_out]
        before = (hotel for hotel in hotels if (first - hotel.date).days == len(nights_of(hotel)))
        after = (hotel for hotel in hotels if (hotel.date - first).days == nights)
        # A stay next to the gap grows over it, so that the party does not change hotels.
        neighbour = next((hotel for hotel in (*before, *after) if bench.may_change(hotel)), None)
        if neighbour and beds.is_in_town(neighbour, first, bench.it, bench.days):
            neighbour.date, neighbour.nights = min(neighbour.date, first), len(nights_of(neighbour)) + nights
            bench.note_change(neighbour)
        else:
            _refill(bench, open_stay(stop.city, first, nights))


def _fit_stay(bench: Workbench, hotel: Item) -> None:
    taken = beds.nights_on_board(bench.days)
    for other in beds.hotels_of(bench.days):
        if other is not hotel:
            taken.update(night for night in nights_of(other) if beds.is_in_town(other, night, bench.it, bench.days))
    free = [n for n in nights_of(hotel) if n not in taken and beds.is_in_town(hotel, n, bench.it, bench.days)]
    if not free:
        bench.park(hotel)
        return
    run = takewhile(lambda numbered: (numbered[1] - free[0]).days == numbered[0], enumerate(free))
    hotel.date, hotel.nights = free[0], len(list(run))
    bench.note_change(hotel)


def _add_journeys(bench: Workbench, finding: Finding) -> None:
    for gap in connections(bench.it, bench.days).gaps:
        ways = [(journey.city, journey.to_city) for journey in bench.days[gap.date].journeys]
        if gap.date == finding.date and (gap.city, gap.to_city) not in ways:
            _refill(bench, open_journey(gap.city, gap.to_city, gap.date, gap.role))


def _redate_journey(bench: Workbench, journey: Item) -> None:
    """It may be the right journey on the wrong day."""
    gaps = connections(bench.it, bench.days).gaps
    gap = next((g for g in gaps if same_town(g.city, journey.city) and same_town(g.to_city, journey.to_city)), None)
    if gap and gap.date != journey.date and not bench.by_agent:
        bench.move(journey, gap.date)
    else:
        bench.park(journey)


def _follow_plan(bench: Workbench, item: Item) -> None:
    bench.note_change(item)
    item.move_to(item.plan_moved_to or item.date)
    bench.note_change(item)


def _bring_in_must_dos(bench: Workbench, finding: Finding) -> None:
    it = bench.it
    for wish in content.missing_must_dos(it, bench.days):
        for reserve in (it.parked, it.spares):
            suited = (item for item in reserve if item.kind in ("activity", "meal") and content.fulfils(wish, item))
            item = next((item for item in suited if not any(objections(item, it.brief))), None)
            if item and (bench.by_agent or not item.locked) and moves.force_in(bench, item.model_copy()):
                reserve[:] = [other for other in reserve if other is not item]
                break


def _economise(bench: Workbench, finding: Finding) -> None:
    """Swaps in cheaper spares, on the dearest items first, until the budget holds or none is left."""
    price(bench.it)
    over = shortfall(bench.it) or 0
    for item in sorted(bench.it.items, key=lambda item: -(item.total or 0)):
        if over <= 0 or not item.total:
            return
        if not bench.may_change(item) or item.hidden or bench.is_must_do(item):
            continue
        cuisines = [cuisine for cuisine in bench.it.brief.food.cuisines if has_tag(item, cuisine)]
        offers = [
            (spares.extra_cost(bench, item, stand_in), spare, stand_in)
            for spare, stand_in in spares.stand_ins(bench, item)
            if stand_in.tariff_on(item.date) and all(has_tag(stand_in, cuisine) for cuisine in cuisines)
        ]
        # The smallest step down that is enough, or else the largest.
        for extra, spare, stand_in in sorted(offers, key=lambda offer: (-offer[0] < over, abs(over + offer[0]))):
            if extra < 0 and spares.fits_in(bench, item, stand_in):
                spares.swap_in(bench, item, spare, stand_in)
                bench.it.spares.append(item)
                over += extra
                break


_UNSUITABLE = (
    "too_young",
    "not_accessible",
    "diet_unmet",
    "avoided_transport",
    "min_nights",
    "room_occupancy",
)
REMEDIES: dict[str, Remedy] = {
    **dict.fromkeys(_UNSUITABLE, _for_item(_replace)),
    **dict.fromkeys(("lodging_need", "room_without_adult"), _for_item(_try_another)),
    **dict.fromkeys(("wrong_city", "outside_trip", "out_of_town"), _for_item(_relocate)),
    **dict.fromkeys(("closed", "overlap", "too_tight", "wrong_time", "early_start"), _for_item(_free_time)),
    "no_time": _for_item(_find_time),
    "pace": _for_item(_slow_down),
    "repeat": _for_item(_drop_repeat),
    "extra_nights": _for_item(_fit_stay),
    "stray_journey": _for_item(_redate_journey),
    "booked_stayed": _for_item(_follow_plan),
    "no_bed": _add_stay,
    "no_meal": _add_meals,
    "no_journey": _add_journeys,
    "must_do": _bring_in_must_dos,
    "over_budget": _economise,
}
# The item is reachable as it stands, so giving it up is the agent's call.
BY_AGENT_ONLY = {"out_of_town"}
