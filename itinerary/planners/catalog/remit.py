"""What this plan is to decide, and what it must take as it is."""

import datetime as dt
import math

from itinerary.planners.booked import booked_items
from itinerary.planners.catalog.destinations import place_named
from itinerary.planners.catalog.steering import Steering
from itinerary.planners.library import Library
from itinerary.planners.pieces import SECTION_OF, Order, Section
from itinerary.trips.brief import Brief
from itinerary.trips.budget import counts_against_budget
from itinerary.trips.itinerary import Item
from itinerary.trips.pricing import is_charged

_ROOM_FOR_BETTER = 2


class Remit:
    def __init__(self, order: Order, library: Library) -> None:
        self.order = order
        self.brief = order.brief
        self.revision = revision = order.revision
        self.steering = Steering.of(revision.wish if revision else "")
        self._scopes = {(s.section, date) for s in revision.scopes for date in s.dates} if revision else None
        items = revision.base.items if revision else _booked(order.brief, library)
        if revision and revision.reroute:
            ids = {item.id for item in (*items, *revision.base.parked)}
            items = [*items, *(item for item in _booked(order.brief, library) if item.id not in ids)]
        self.kept = [
            item for item in items if item.locked or item.hidden or not self.covers(SECTION_OF[item.kind], item.date)
        ]
        kept = {item.id for item in self.kept}
        self.replaced = [item for item in items if item.id not in kept]
        self.wants_others = bool(revision and revision.needs_approval)
        self.money = self._money_left()

    def covers(self, section: Section, date: dt.date) -> bool:
        return self._scopes is None or (section, date) in self._scopes

    def dates_of(self, section: Section) -> list[dt.date]:
        return self.brief.dates if self._scopes is None else sorted(d for s, d in self._scopes if s == section)

    @property
    def covers_extras(self) -> bool:
        return not self.revision or any(scope.section == "extras" for scope in self.revision.scopes)

    def _spent_on(self, items: list[Item]) -> float:
        return float(
            sum(item.total or 0 for item in items if is_charged(item) and counts_against_budget(self.brief, item))
        )

    def _money_left(self) -> float:
        """For what is planned here, in the trip's currency."""
        order, budget = self.order, self.brief.budget_total
        if budget is None or self.brief.budget is None:
            return math.inf
        converted = order.rates.convert(budget, self.brief.budget.currency or order.currency, order.currency)
        if converted is None:
            return math.inf
        left = float(converted - order.quote.planning_fee) - self._spent_on(self.kept)
        if not self.wants_others:
            return left
        # The agent will see the new price before accepting it, and may have gone over the budget on purpose.
        return max(left, self._spent_on(self.replaced) * (_ROOM_FOR_BETTER if self.steering.price > 0 else 1))


def _booked(brief: Brief, library: Library) -> list[Item]:
    return booked_items(brief, [place_named(name, library) for name in brief.destinations] if brief.booked else [])
