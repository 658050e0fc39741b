"""Every route, with values that no page of ours would send. A fault in a view is raised in the test."""

import html
import io
import itertools
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from werkzeug.datastructures import MultiDict

from itinerary.accounts import links
from itinerary.store import jobs, suppliers
from itinerary.web.trip import EDITORS, actions, words
from tests.conftest import finish_jobs
from tests.web.conftest import HTMX
from tests.web.pages import forms
from tests.web.trip.conftest import Desk

JUNK = ["", "\x00\x0b", "9" * 5000, "9" * 20, "-1", "NaN", "inf", "1e999", "²", "<b>京都</b>'\"{{7}}%s", "9999-12-31"]
QUERY = ["page", "q", "kind", "city", "view", "tab", "from", "to", "seen", "of", "id", "status", "next", "like"]
BUTTONS = ["then", "add", "remove", "go", "action", "job", "step", "to", "do", "name", "answer", "archived", "admin"]
CATALOG = b"kind,name,city,price,season\nhotel,Sample Inn,Lisbon,90,1 Dec - 15 Jan\n"


def sound(response):
    return response.status_code < 500 and b"<b>\xe4" not in response.data


def upload(browser, data=CATALOG):
    return browser.post("/catalog/imports", data={"file": (io.BytesIO(data), "suppliers.csv")})


@pytest.fixture
def desk(runtime, admin, trip):
    return Desk(runtime, admin, trip.id)


@pytest.fixture
def addresses(app, runtime, admin, other, desk):
    """Each route, with a real value for every part of its address."""
    db = runtime.db
    admin.post(upload(admin).location, data={"then": "import"})
    finish_jobs(runtime)
    real = {
        "trip_id": desk.id,
        "job_id": db.read(jobs.latest_for_trip, desk.id).id,
        "agent_id": other.agent.id,
        "supplier_id": db.read(suppliers.all_ids)[0],
        "import_id": upload(admin).location.split("/")[-2],
        "token": desk.publish().removeprefix("/t/"),
        "number": 3,
        "name": "itinerary.ics",
        "ending": "csv",
        "step": "pause",
        "filename": "app.css",
    }
    reset = {"token": db.write(links.password_link, "", other.agent).rpartition("/")[2]}
    found = []
    for rule in app.url_map.iter_rules():
        values = real | (reset if rule.rule.startswith("/password") else {})
        found.append((rule, {name: values[name] for name in rule.arguments}))
    # What removes the thing that other routes need comes last.
    return sorted(found, key=lambda one: ("sign-out" in one[0].rule, one[0].rule.endswith("/delete")))


def path_of(rule, values):
    return re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(values[part[1]]), rule.rule)


def test_no_address_or_query_breaks_a_page(admin, addresses):
    for rule, values in addresses:
        send = admin.get if "GET" in rule.methods else admin.post
        for name, junk in itertools.product(values, ["%00", "9" * 20, "%ff²"]):
            assert sound(send(path_of(rule, values | {name: junk}))), (rule, name, junk)
        for junk in JUNK[1:5] if "GET" in rule.methods else []:
            assert sound(send(path_of(rule, values), query_string=dict.fromkeys(QUERY, junk))), (rule, junk)


def test_no_body_breaks_a_route(admin, addresses):
    for rule, values in addresses:
        if "POST" in rule.methods:
            path = path_of(rule, values)
            shown = forms(admin.get(path)) if "GET" in rule.methods else []
            names = {*BUTTONS, *(name for _, form in shown for name in form)} - {"csrf_token"}
            for data in [{}, *(dict.fromkeys(names, junk) for junk in JUNK)]:
                assert sound(admin.post(path, data=data)), (rule, data)


def editors_linked_from(desk):
    """One address for each sort of form that the trip's tabs lead to."""
    pages = [desk.page(tab) for tab in words.TABS]
    found = {}
    for link in re.findall(r'(?:href|action)="([^"]*/edit\?[^"]*)"', "".join(pages)):
        found.setdefault(parse_qs(urlsplit(html.unescape(link)).query)["form"][0], html.unescape(link))
    return found


def test_no_field_of_a_trips_forms_breaks_the_trip(admin, desk):
    junk = itertools.cycle(JUNK)
    editors = editors_linked_from(desk)
    assert {"item", "price", "route", "task"} <= editors.keys()
    for address in editors.values():
        for _, typed in forms(admin.get(address, headers=HTMX))[:1]:
            for name, value in zip(sorted(typed.keys() - {"csrf_token", "version"}), junk, strict=False):
                data = MultiDict(typed.to_dict() | {"version": desk.trip.version, name: value})
                assert sound(admin.post(address, data=data, headers=HTMX)), (address, name, value)
    for name in EDITORS:
        assert sound(desk.open(name, next(junk))) and sound(desk.send(name, next(junk), {"version": desk.trip.version}))
    for name in actions._ON_THE_VERSION_SHOWN | actions._ON_ANY_VERSION:
        assert sound(desk.click(f"{name} {next(junk)}")), name
    assert admin.get(f"{desk.url}/preview").status_code == 200


@pytest.mark.parametrize("data", [b"", b"\x00\x00", b"PK\x03\x04", b"\x89PNG\r\n\x1a\n", b"GIF89a", b"\xff\xfe\x00"])
def test_a_broken_upload_is_refused(admin, data):
    assert upload(admin, data).status_code == 422
    assert admin.post("/agency/", data={"name": "Sample", "logo": (io.BytesIO(data), "logo.png")}).status_code == 422
