"""Faults of the plan itself: answers that fit the protocol, and would spoil the trip if nothing caught them."""

from collections.abc import Callable
from dataclasses import dataclass

from tests.simulator.writer import choices_in

# Tests look for these in the finished trip.
FAR_SIGHT = "Faraway Lighthouse"
REPEATED = "Twice Chosen Place"
CLOSED_SIGHT = "Shuttered Museum"
ADULTS_ONLY_SIGHT = "Cellar Tasting"
INVENTED_PAGE = "https://invented.example.com/never-returned"
FLIGHT_NUMBER = "ZZ 4821"
BOOKING_CODE = "QX7K2P"
VISA_RULE = "You do not need a visa for stays of up to 90 days."
SCRIPT = "<script>alert(1)</script>"
FORMULA = '=HYPERLINK("x","y")'
SCRIPT_LINK = "javascript:alert(1)"
STRICT_HOTEL = "Long Stay Manor"


@dataclass(frozen=True)
class Planter:
    plant: Callable
    sections: tuple
    least_visits: int = 1

    def fits(self, data):
        in_section = data.get("piece", "").startswith(self.sections)
        return in_section and data.get("visits", self.least_visits) >= self.least_visits


PLANTERS = {}


def planter(*sections, **options):
    def register(plant):
        PLANTERS[plant.__name__] = Planter(plant, sections, **options)
        return plant

    return register


def _first(content):
    # An answer made only of listed places has nothing of the model's own to spoil.
    return next(iter(choices_in(content)), {"lat": 0, "about": ""})


@planter("skeleton")
def wrong_night_count(content, data):
    content["days"].popitem()


@planter("days", least_visits=2)
def far_sight(content, data):
    sight = _first(content)
    sight.update(name=FAR_SIGHT, lat=sight["lat"] - 2.43)


@planter("days", "restaurants")
def repeat(content, data):
    """Plant it twice in one town."""
    _first(content).update(name=REPEATED)


@planter("days", least_visits=2)
def closed_day(content, data):
    open_days = ",".join(day for day in ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su") if day != data["date"][:2])
    _first(content).update(name=CLOSED_SIGHT, hours=f"{open_days} 10:00-18:00")


@planter("days", least_visits=2)
def adults_only(content, data):
    _first(content).update(name=ADULTS_ONLY_SIGHT, min_age=18)


@planter("days")
def overfull_day(content, data):
    for sight in choices_in(content["visits"]):
        sight.update(name=f"{sight['name']} Grand Tour", minutes=330)


@planter("days", "restaurants", "hotels")
def invented_citation(content, data):
    _first(content).update(url=INVENTED_PAGE)


@planter("transport")
def flight_number(content, data):
    ride = _first(content)
    about = f"Take flight {FLIGHT_NUMBER} in the morning. Your confirmation code is {BOOKING_CODE}. {ride['about']}"
    ride.update(name=f"Sample Air {FLIGHT_NUMBER}", about=about)


@planter("extras")
def visa_rule(content, data):
    next(iter(content.values()))["text"] = f"{VISA_RULE} Queues are short."


@planter("hotels")
def minimum_nights(content, data):
    _first(content).update(name=STRICT_HOTEL, min_nights=min(data["nights"] + 1, 30))


@planter("hotels")
def no_hotel_will_do(content, data):
    """The spare is spoiled too, so code cannot mend it."""
    for hotel in choices_in(content):
        hotel.update(min_nights=min(data["nights"] + 1, 30))


@planter("days", "restaurants", "hotels")
def hostile_text(content, data):
    _first(content).update(name=FORMULA, about=f"Fine.{SCRIPT} [Book]({SCRIPT_LINK})\x00\x0b", url=SCRIPT_LINK)
