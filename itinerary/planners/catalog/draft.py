"""One way of sharing out the nights, with its journeys, the time left in each day, and the least it can cost."""

import datetime as dt
from collections.abc import Iterator

from itinerary.planners.catalog.choosing import Choice, Slot, cheapest, covered_by
from itinerary.planners.catalog.diary import Diary
from itinerary.planners.catalog.hotels import Stay, hotel_slot, slept, stays_within
from itinerary.planners.catalog.legs import plan_legs, plan_transfers
from itinerary.planners.catalog.market import Market
from itinerary.planners.catalog.meals import Tables
from itinerary.planners.catalog.sights import cheapest_sights
from itinerary.trips.brief import Meal
from itinerary.trips.budget import counts_against_budget
from itinerary.trips.itinerary import Day, Itinerary, Place, Stop
from itinerary.trips.open_slots import open_stay
from itinerary.trips.schedule import MEAL_MINUTES, schedule


class Draft:
    def __init__(self, market: Market, origin: Place | None, stops: list[Stop], *, thrifty: bool) -> None:
        self.market, self.stops = market, stops
        self.it = it = _outline(market, origin, stops)
        self.transport, self.transport_spares = plan_legs(market, it, thrifty=thrifty)
        it.items += self.transport
        schedule(it)  # A long leg may turn out to take a night.
        transfers = [] if thrifty else list(plan_transfers(market, it))
        self.transport += transfers
        it.items += transfers
        provided = slept(it.items)
        self.hotels: dict[Slot, tuple[Stop, Stay]] = {}
        for stop in stops:
            for stay in stays_within(stop.check_in, stop.nights, provided):
                if market.remit.covers("hotels", stay.check_in):
                    earlier = sum(other.city == stop.city for other, _ in self.hotels.values())
                    self.hotels[hotel_slot(market, stop, stay, earlier)] = stop, stay
        it.items += [open_stay(stop.city, stay.check_in, stay.nights) for stop, stay in self.hotels.values()]
        self.diaries = {date: Diary(day) for date, day in schedule(it).items() if date in market.brief.dates}
        for diary in self.diaries.values():
            self._keep_meal_times(diary)
        self._tables = {stop.check_in: Tables(market, stop) for stop in stops}

    def days_at(self, stop: Stop) -> list[Diary]:
        """Those whose sights are to be planned, the days of arriving and leaving included."""
        dates = (stop.check_in + dt.timedelta(day) for day in range(stop.nights + 1))
        return [self.diaries[date] for date in dates if date in self.diaries and self.market.remit.covers("days", date)]

    def meal_slots(self) -> dict[Slot, tuple[Stop, Diary, Meal]]:
        """As the days stand now."""
        slots: dict[Slot, tuple[Stop, Diary, Meal]] = {}
        for diary in self.diaries.values():
            today = {
                self._tables[stop.check_in].slot(diary, meal): (stop, diary, meal)
                for meal, (stop, _) in diary.meals.items()
            }
            for slot in today:
                slot.beside = [other for other in today if other is not slot]
            slots |= today
        return slots

    @property
    def transport_cost(self) -> float:
        paid = (item for item in self.transport if counts_against_budget(self.market.brief, item))
        return sum(self.market.sell(item, item.date) or 0 for item in paid)

    def _keep_meal_times(self, diary: Diary) -> None:
        here = [stop for stop in self.stops if stop.check_in <= diary.date <= stop.check_out]
        eaten = {item.meal for item in diary.day.items}
        asked = self.market.brief.food.meals if self.market.remit.covers("restaurants", diary.date) else []
        due = [meal for meal in MEAL_MINUTES if meal in asked and meal not in eaten]
        if diary.date == self.market.brief.start_date and not diary.day.has_leg:
            due = [meal for meal in due if meal == "dinner"]  # Nobody knows yet when they arrive.
        if "breakfast" in due:
            diary.keep_time_for("breakfast", here)
        diary.hold_journeys()
        for meal in due:
            if meal != "breakfast":
                diary.keep_time_for(meal, here[::-1])


class Floor:
    """The cheapest valid plan of a draft: a hotel for each stay, and for each whole day its meals and one sight."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        market = draft.market
        self.sights = {
            cheapest_sights(market, stop, diary): (stop, diary) for stop in draft.stops for diary in draft.days_at(stop)
        }
        meals = draft.meal_slots()
        slots = [*draft.hotels, *meals, *self.sights]
        self.set_aside = draft.transport_cost + sum(self._reserves(meals))
        self.choice, standing = cheapest(slots, enough=market.remit.money - self.set_aside)
        self.cost = standing.cost + self.set_aside
        # What a catalog holds nothing for is no fault of this draft.
        unfilled = [slot for slot in slots if slot.options and not slot.optional and slot not in self.choice]
        bedless = [stop for slot, (stop, _) in draft.hotels.items() if not slot.options]
        self.flaws = (
            sum(bool(market.pool(stop, "hotel").candidates) for stop in bedless),
            len(unfilled),
            (market.wishes & ~covered_by(self.choice)).bit_count(),
            sum(self.choice[slot].doubtful for slot in draft.hotels if slot in self.choice),
        )
        self.shortfall = max(0.0, self.cost - market.remit.money)

    @property
    def chosen_sights(self) -> Choice:
        return {slot: option for slot, option in self.choice.items() if slot in self.sights}

    def _reserves(self, meals: dict[Slot, tuple[Stop, Diary, Meal]]) -> Iterator[float]:
        """Slots that stay open will cost money too, about what they do at the other stops."""
        draft, usual = self.draft, self.draft.market.usual_elsewhere
        yield usual(draft.stops, "hotel") * sum(stay.nights for s, (_, stay) in draft.hotels.items() if not s.options)
        yield usual(draft.stops, "restaurant") * sum(not slot.options and not slot.optional for slot in meals)


def _outline(market: Market, origin: Place | None, stops: list[Stop]) -> Itinerary:
    order, revision = market.remit.order, market.remit.revision
    kept_days = revision.base.days if revision and not revision.reroute else []
    days = {day.date: day.model_copy() for day in kept_days}
    for date in order.brief.dates:
        stop = next((stop for stop in stops if date < stop.check_out), stops[-1])
        day = days.setdefault(date, Day(date=date, city=stop.city))
        if market.remit.covers("days", date):
            goes = any(item.role == "excursion" and item.date == date for item in market.remit.kept)
            day.excursion = day.excursion if goes else None
    return Itinerary(
        title="",
        currency=order.currency,
        brief=order.brief,
        rates=order.rates,
        origin=origin,
        stops=stops,
        days=list(days.values()),
        items=[item.model_copy() for item in market.remit.kept],
    )
