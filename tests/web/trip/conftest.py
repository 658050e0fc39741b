import pytest

from itinerary.editing import history
from itinerary.store import links, trips
from tests.web.conftest import HTMX, build_trip
from tests.web.pages import fields


def fields_in(response):
    return {name: value for name, value in fields(response).items() if name != "csrf_token"}


class Desk:
    """One agent at one trip's page."""

    def __init__(self, runtime, browser, trip_id):
        self.runtime, self.browser, self.id, self.url = runtime, browser, trip_id, f"/trips/{trip_id}"

    @property
    def trip(self):
        return self.runtime.db.read(trips.get, self.id)

    @property
    def it(self):
        return history.load(self.runtime.db, self.trip)

    def first(self, kind, **wanted):
        alike = (item for item in self.it.items if item.kind == kind)
        return next(item for item in alike if all(getattr(item, name) == value for name, value in wanted.items()))

    def item(self, item_id):
        return next((item for item in self.it.items if item.id == item_id), None)

    def featured_sight(self):
        """A sight that a planner's words name, in its day and in the introduction."""
        sight = self.first("activity", date=self.it.days[1].date)

        def mention(it):
            it.summary = it.days[1].summary = f"A fine time. Do not miss {sight.name}."
            return "Worded"

        history.apply(self.runtime.db, self.trip, mention)
        return sight

    def page(self, tab="plan"):
        return self.browser.get(self.url, query_string={"tab": tab}).text

    def open(self, form, of=""):
        return self.browser.get(f"{self.url}/edit", query_string={"form": form, "of": str(of)}, headers=HTMX)

    def send(self, form, of, values, headers=HTMX):
        query = {"form": form, "of": str(of)}
        return self.browser.post(f"{self.url}/edit", query_string=query, data=values, headers=headers)

    def submit(self, form, of="", /, **typed):
        """Opens the form, types over some of its fields and sends it."""
        return self.send(form, of, fields_in(self.open(form, of)) | {name: str(text) for name, text in typed.items()})

    def save(self, form, of="", /, **typed):
        response = self.submit(form, of, **typed)
        assert response.status_code == 200 and response.headers["HX-Retarget"] == "#trip", response.text
        return response

    def click(self, action, version=None, headers=HTMX):
        values = {"do": action, "version": version or self.trip.version}
        return self.browser.post(f"{self.url}/act", data=values, headers=headers)

    def publish(self):
        """Returns the address of the newest link."""
        self.save("publish", anyway="yes")
        return self.links()[0]

    def links(self):
        return [f"/t/{link.token}" for link in self.runtime.db.read(links.of_trip, self.id)]


@pytest.fixture
def desk_for(runtime, admin):
    return lambda **answers: Desk(runtime, admin, build_trip(runtime, admin.agent, **answers).id)


@pytest.fixture
def desk(desk_for):
    """Three nights in Lisbon."""
    return desk_for(markup_percent=10)


@pytest.fixture
def tour(desk_for):
    """Six nights in Lisbon and Porto."""
    return desk_for(destinations=["Lisbon", "Porto"], nights=6, markup_percent=10)
