"""Turning what was chosen into items, in the order of the day, with second choices beside them."""

import datetime as dt
import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

from itinerary.planners.catalog.choosing import Slot
from itinerary.planners.catalog.diary import Diary
from itinerary.planners.catalog.draft import Draft
from itinerary.planners.catalog.filling import Filling
from itinerary.planners.catalog.market import Candidate
from itinerary.trips.itinerary import Item, PartOfDay
from itinerary.trips.open_slots import open_meal, open_stay
from itinerary.trips.schedule.clock import at
from itinerary.trips.schedule.ordering import in_best_order
from itinerary.trips.schedule.writing import write

_STAND_INS = 10
_SPARE_HOTELS = 2
_SPARE_SIGHTS = 5
_SPARES_FOR_EACH_MEAL = 2


def items_of(draft: Draft, filling: Filling) -> list[Item]:
    new = [*draft.transport, *_stays(draft, filling)]
    meals: dict[dt.date, list[Item]] = {date: [] for date in draft.diaries}
    for slot, (stop, diary, meal) in filling.meals.items():
        if slot in filling.choice:
            meals[diary.date].append(_item(filling.choice[slot].candidate, meal, diary.date, meal=meal))
        elif not slot.optional:
            meals[diary.date].append(open_meal(stop.city, diary.date, meal))
    for date, diary in draft.diaries.items():
        bare = diary.day
        visits = _in_order(diary, [*meals[date], *_sights(diary)], new)
        stand_ins = _stand_ins(draft, filling, diary) if diary.sights and bare.is_full else iter(())
        while all(visit.kind != "activity" for visit in visits) and (sight := next(stand_ins, None)):
            diary.day, diary.sights = bare, [sight]
            visits = _in_order(diary, [*meals[date], *_sights(diary)], new)
        new += visits
    for item in new:
        item.start = item.end = None
    return new


def spares_of(draft: Draft, filling: Filling, items: list[Item]) -> list[Item]:
    used = {draft.market.key(item) for item in items}

    def unused(candidates: list[Candidate], count: int) -> list[Candidate]:
        found = [c for c in candidates if c.key not in used and not c.stale][:count]
        used.update(candidate.key for candidate in found)
        return found

    def runners_up(slot: Slot, count: int) -> list[Candidate]:
        return unused([option.candidate for option in slot.options if not option.doubtful], count)

    spares = list(draft.transport_spares)
    for slot, (_, stay) in draft.hotels.items():
        for number, hotel in enumerate(runners_up(slot, _SPARE_HOTELS)):
            spares.append(_item(hotel, f"spare-hotel-{number}", stay.check_in, nights=stay.nights))
    one_of_each = {(stop.check_in, meal): (slot, diary) for slot, (stop, diary, meal) in filling.meals.items()}
    for (_, meal), (slot, diary) in one_of_each.items():
        for number, restaurant in enumerate(runners_up(slot, _SPARES_FOR_EACH_MEAL)):
            spares.append(_item(restaurant, f"spare-{meal}-{number}", diary.date, meal=meal))
    for index, stop in enumerate(draft.stops):
        if days := draft.days_at(stop):
            sights = sorted(draft.market.pool(stop, "activity").candidates, key=lambda sight: not sight.covers)
            for number, sight in enumerate(unused(sights, _SPARE_SIGHTS)):
                part = sight.probe.part_of_day
                spares.append(
                    _item(sight, f"spare-sight-{index}-{number}", days[len(days) // 2].date, part_of_day=part)
                )
    return spares


def _item(candidate: Candidate, label: str, date: dt.date, **plan: Any) -> Item:
    return Item.of(candidate.supplier, id=f"{label}-{date}", date=date, **plan)


def _stays(draft: Draft, filling: Filling) -> Iterator[Item]:
    for slot, (stop, stay) in draft.hotels.items():
        if slot in filling.choice:
            yield _item(filling.choice[slot].candidate, "hotel", stay.check_in, nights=stay.nights)
        else:
            yield open_stay(stop.city, stay.check_in, stay.nights)


def _stand_ins(draft: Draft, filling: Filling, diary: Diary) -> Iterator[Candidate]:
    """For a day whose long visit fits with each of its restaurants, but not with all of them."""
    used = {sight.key for other in draft.diaries.values() for sight in other.sights}
    used |= {option.key for option in filling.choice.values()}
    dearest = sum(sight.price or 0 for sight in diary.sights) if draft.market.has_budget else math.inf
    pool = draft.market.pool(diary.day.stop, "activity").candidates if diary.day.stop else []
    unused = (sight for sight in pool if sight.key not in used and not sight.after_dark)
    yield from islice((sight for sight in unused if (sight.price or 0) <= dearest), _STAND_INS)


def _sights(diary: Diary) -> list[Item]:
    starts = diary.starts()
    parts = [sight.probe.part_of_day or _part_of_day(starts.get(sight.supplier.name, 0)) for sight in diary.sights]
    return [
        _item(sight, f"sight-{number}", diary.date, part_of_day=part)
        for number, (sight, part) in enumerate(zip(diary.sights, parts, strict=True))
    ]


def _in_order(diary: Diary, visits: list[Item], others: list[Item]) -> list[Item]:
    """Those of the visits that fit, now that the real restaurants and hotel are known."""
    hotels = {item.date: item for item in others if item.kind == "hotel"}
    standing = [hotels.get(i.date, i) if i.kind == "hotel" and i.source == "open" else i for i in diary.day.items]
    positions = {_role(slot.item): position for position, slot in enumerate(diary.order)}
    for item in (*standing, *visits):
        item.position = positions.get(_role(item), 0)
    diary.day = diary.day.holding([*standing, *visits])
    write(diary.day, in_best_order(diary.day))
    left_out = {id(visit) for visit in visits if visit.start is None}
    diary.day.items = [item for item in diary.day.items if id(item) not in left_out]
    return [visit for visit in visits if id(visit) not in left_out]


def _role(item: Item) -> str:
    """What an item has in common with the stand-in that kept its time."""
    return item.meal or ("hotel" if item.kind == "hotel" else f"{item.kind} {item.name}")


def _part_of_day(minute: int) -> PartOfDay:
    # Never the evening, which would take the sight out of the count for the day's pace.
    return "morning" if minute < at(12) else "afternoon"
