"""Edits to a trip's currency, rates and payments. The sums themselves are in `trips.pricing`."""

import datetime as dt
from decimal import Decimal

from itinerary.config import UserError
from itinerary.planners.checklist import OWN
from itinerary.trips.itinerary import Itinerary
from itinerary.trips.money import Rates, rounded


def change_currency(it: Itinerary, currency: str) -> None:
    """Items keep their suppliers' prices, which pricing converts. What is held in the trip's currency is done here."""

    def converted(amount: Decimal) -> Decimal:
        result = it.rates.convert(amount, it.currency, currency)
        if result is None:
            raise UserError(f"This trip's rates cannot turn {it.currency} into {currency}. Add the rate, then refresh.")
        return rounded(result, currency)

    it.quote.planning_fee = converted(it.quote.planning_fee)
    for payment in (it.quote.deposit, it.quote.balance):
        payment.amount = payment.amount and converted(payment.amount)
    if it.brief.budget and not it.brief.budget.currency and currency != it.currency:
        it.brief.budget.currency = it.currency
    it.currency = currency


def refresh_rates(it: Itinerary, rates: Rates) -> str:
    it.rates = rates
    return f"Took the exchange rates of {rates.date.day} {rates.date:%b %Y}"


def mark_paid(it: Itinerary, name: str, *, paid: bool) -> str:
    payment = {"deposit": it.quote.deposit, "balance": it.quote.balance}.get(name)
    if payment is None:
        raise UserError("A trip has a deposit and a balance, and no other payment.")
    payment.paid_on = dt.date.today() if paid else None
    for task in it.checklist:
        if task.id == OWN + name:
            task.done = paid
    return f"Marked the {name} as {'paid' if paid else 'not paid'}"
