"""Small builders. Each takes any field of its shape; the defaults make three nights in Lisbon from a Tuesday."""

import datetime as dt
import itertools
from decimal import Decimal

from itinerary.planners.pieces import Order
from itinerary.trips.brief import Brief
from itinerary.trips.itinerary import Day, Item, Itinerary, Stop
from itinerary.trips.listing import Tariff
from itinerary.trips.money import Rates
from itinerary.trips.quote import Margin, Quote

START = dt.date(2027, 9, 14)
CITIES = {
    "Lisbon": {"country": "PT", "latitude": 38.7223, "longitude": -9.1393},
    "Sintra": {"country": "PT", "latitude": 38.8029, "longitude": -9.3817},
    "Porto": {"country": "PT", "latitude": 41.1496, "longitude": -8.6110},
    "Évora": {"country": "PT", "latitude": 38.5714, "longitude": -7.9097},
}
_numbers = itertools.count(1)


def day(number):
    """The date of that day of the default trip; day 1 is the first."""
    return START + dt.timedelta(number - 1)


def brief(**fields):
    return Brief(**{"destinations": ["Lisbon"], "start_date": START, "nights": 3, "adults": 2} | fields)


def tariff(amount, basis="per_person", currency="EUR", **fields):
    return Tariff(amount=Decimal(str(amount)), basis=basis, currency=currency, **fields)


def rates():
    per_base = {"USD": Decimal("1.10"), "GBP": Decimal("0.85"), "JPY": Decimal(160)}
    return Rates(date=dt.date(2027, 1, 1), per_base=per_base)


def item(price=None, **fields):
    """An activity from the agency's catalog. `price` is in euros: for a room and night in a hotel, else a person."""
    number = next(_numbers)
    defaults = {"id": f"item{number}", "kind": "activity", "name": f"Place {number}", "city": "Lisbon"}
    defaults |= {"date": START, "source": "catalog"}
    if price is not None:
        defaults["tariffs"] = [tariff(price, "per_room_night" if fields.get("kind") == "hotel" else "per_person")]
    return Item(**defaults | fields)


def stops(*stays, start=START):
    """stops(("Lisbon", 2), ("Porto", 1))"""
    made = []
    for city, nights in stays:
        made.append(Stop(city=city, check_in=start, nights=nights, **CITIES.get(city, {})))
        start += dt.timedelta(nights)
    return made


def days_of(route):
    days = [Day(date=stop.check_in + dt.timedelta(n), city=stop.city) for stop in route for n in range(stop.nights)]
    return [*days, Day(date=route[-1].check_out, city=route[-1].city)]


def itinerary(**fields):
    """Not yet settled. Left out, the stops follow the brief (one stop), and the brief and days follow the stops."""
    route = fields.get("stops")
    if route:
        cities, nights = [stop.city for stop in route], sum(stop.nights for stop in route)
        asked = fields.get("brief") or brief(destinations=cities, start_date=route[0].check_in, nights=nights)
    else:
        asked = fields.get("brief") or brief()
        route = stops((asked.destinations[0], asked.nights), start=asked.start_date)
    defaults = {"title": "A sample trip", "currency": "EUR", "rates": rates(), "items": [], "days": days_of(route)}
    return Itinerary(**defaults | fields | {"brief": asked, "stops": route})


def order(**fields):
    defaults = {"brief": brief(), "planner": "catalog", "currency": "EUR", "rates": rates()}
    defaults |= {"quote": Quote(margin=Margin(percent=Decimal(10))), "today": dt.date(2027, 1, 4)}
    return Order(**defaults | fields)
