"""What the client pays, against what they said they would."""

from decimal import Decimal

from itinerary.trips.brief import Brief
from itinerary.trips.itinerary import Itinerary
from itinerary.trips.listing import Listing
from itinerary.trips.money import rounded
from itinerary.trips.needs import mode_kind
from itinerary.trips.pricing import is_charged


def counts_against_budget(brief: Brief, listing: Listing) -> bool:
    return bool(brief.budget and brief.budget.includes_flights) or mode_kind(listing.mode) != "flight"


def budget_of(it: Itinerary) -> Decimal | None:
    """In the trip's currency. None with no budget, or no rate for its currency."""
    if it.brief.budget is None or it.brief.budget_total is None:
        return None
    amount = it.rates.convert(it.brief.budget_total, it.brief.budget.currency or it.currency, it.currency)
    return None if amount is None else rounded(amount, it.currency)


def shortfall(it: Itinerary) -> Decimal | None:
    """How far a priced trip is over its budget: below zero when there is money left."""
    budget = budget_of(it)
    return None if budget is None else it.payable - outside_budget(it) - budget


def outside_budget(it: Itinerary) -> Decimal:
    """What the client pays for flights that the budget was not meant to cover."""
    flights = (item for item in it.items if item.mode and not counts_against_budget(it.brief, item))
    return sum((flight.total for flight in flights if flight.total and is_charged(flight)), Decimal(0))
