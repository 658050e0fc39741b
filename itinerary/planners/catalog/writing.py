"""Turning what was chosen into items, in the order of the day, with second choices beside them."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from itinerary.planners.catalog.choosing import Slot
from itinerary.planners.catalog.diary import Diary
from itinerary.planners.catalog.draft import Draft
from itinerary.planners.catalog.filling import Filling
from itinerary.planners.catalog.market import Candidate
from itinerary.trips.itinerary import Item, PartOfDay
from itinerary.trips.open_slots import open_meal, open_stay
from itinerary.trips.schedule.ordering import in_best_order
from itinerary.trips.schedule.writing import write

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
        new += _in_order(diary, [*meals[date], *_sights(diary)], new)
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
                spares.append(_item(sight, f"spare-sight-{index}-{number}", days[len(days) // 2].date, part_of_day=part))
    return spares


def _item(candidate: Candidate, label: str, date: dt.date, **plan: Any) -> Item:
    return Item.of(candidate.supplier, id=f"{label}-{date}", date=date, **plan)


def _stays(draft: Draft, filling: Filling) -> Iterator[Item]:
    for slot, (stop, stay) in draft.hotels.items():
        if slot in filling.choice:
            yield _item(filling.choice[slot].candidate, "hotel", stay.check_in, nights=stay.nights)
        else:
            yield open_stay(stop.city, stay.check_in, stay.nights)


def _sights(diary: Diary) -> list[Item]:
    return [
        _item(sight, f"sight-{number}", diary.date, part_of_day=sight.probe.part_of_day)
        for number, sight in enumerate(diary.sights)
    ]


def _in_order(diary: Diary, visits: list[Item], others: list[Item]) -> list[Item]:
    """Those of the visits that fit, now that the real restaurants and hotel are known."""
    hotels = {item.date: item for item in others if item.kind == "hotel"}
    standing = [hotels.get(i.date, i) if i.kind == "hotel" and i.source == "open" else i for i in diary.day.items]
    planned = {slot.item.name: position for position, slot in enumerate(diary.order)}
    for visit in visits:
        visit.position = planned.get(visit.name, 0)
    diary.day = diary.day.holding([*standing, *visits])
    write(diary.day, in_best_order(diary.day))
    for visit in visits:
        if visit.kind == "activity" and visit.start:
            visit.part_of_day = visit.part_of_day or _part_of_day(visit.start)
    fitting = [visit for visit in visits if visit.start]
    diary.day.items = [item for item in diary.day.items if all(item is not v or v.start for v in visits)]
    return fitting


def _part_of_day(start: dt.time) -> PartOfDay:
    return "morning" if start.hour < 12 else "afternoon" if start.hour < 18 else "evening"
