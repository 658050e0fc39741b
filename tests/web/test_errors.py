import re
from contextlib import closing

import pytest

from itinerary.store import agency, trip_list
from itinerary.store.database import StorageUnavailable
from itinerary.tasks.wiring import open_runtime
from itinerary.web.app import create_app
from tests.web.conftest import HTMX
from tests.web.pages import fields, forms, send, words

pytestmark = pytest.mark.both_databases

OUR_PAGE = {"Origin": "http://localhost"}
JUNK = ["", "\x00\x0b", "9" * 5000, "-1", "NaN", "²", "<b>京都</b>'\"{{7}}%s", "0001-01-01"]


def test_an_expired_form_keeps_the_work_and_can_be_sent_again(runtime, admin):
    page = admin.post("/trips/new", data={"client": "Sample family", "adults": "3"}, headers=OUR_PAGE, csrf=False)
    assert page.status_code == 400
    assert "Question 2" in words(send(admin, page))
    assert runtime.db.read(trip_list.page, admin.agent, "all", "", 1).lines[0].client == "Sample family"


def test_a_form_from_another_site_or_with_a_password_is_never_offered_again(admin):
    elsewhere = admin.post("/account", data={"name": "MARKER"}, headers={"Origin": "https://example.com"}, csrf=False)
    secret = admin.post("/account/password", data={"password": "MARKER"}, headers=OUR_PAGE, csrf=False)
    assert "MARKER" not in elsewhere.text + secret.text


def test_a_form_sent_after_the_session_ended_keeps_the_work(stranger):
    page = stranger.post("/trips/new", data={"client": "Sample family"}, headers=OUR_PAGE)
    assert (page.status_code, fields(page)["client"]) == (401, "Sample family")


def test_htmx_gets_a_message_over_the_page_and_a_fresh_token(admin):
    refused = admin.post("/account", data={"name": "A"}, headers=HTMX, csrf=False)
    assert refused.headers["HX-Retarget"] == "#toast" and "<html" not in refused.text
    again = admin.post("/account", data={"name": "A", "csrf_token": refused.headers["X-CSRFToken"]}, csrf=False)
    assert again.status_code == 303


@pytest.mark.parametrize(
    ("error", "status", "says"),
    [(StorageUnavailable("The disk is full."), 503, "The disk is full."), (KeyError("MARKER"), 500, "on our side")],
)
def test_a_fault_of_ours_is_explained_and_keeps_the_work(app, runtime, admin, monkeypatch, error, status, says):
    def fail(*_, **__):
        raise error

    app.testing = False
    monkeypatch.setattr(runtime.db, "write", fail)
    page = admin.post("/account", data={"name": "Typed"}, headers=OUR_PAGE)
    assert (page.status_code, fields(page)["name"]) == (status, "Typed")
    assert says in page.text and "MARKER" not in page.text


def test_healthz_follows_the_database(runtime, stranger, monkeypatch):
    def fail(*_):
        raise StorageUnavailable("The database is not available.")

    assert stranger.get("/healthz").status_code == 200
    monkeypatch.setattr(runtime.db, "read", fail)
    assert stranger.get("/healthz").status_code == 503


@pytest.mark.parametrize(
    "path", ["/nothing", "/trips/a%00b", f"/trips/a/questions/{'9' * 5000}", "/static/%00"], ids=len
)
def test_an_odd_address_gets_the_not_found_page(admin, path):
    page = admin.get(path)
    assert page.status_code == 404 and "Nothing is here" in page.text


def test_a_huge_form_is_refused_with_the_limits(admin):
    page = admin.post("/trips/new", data={"client": "x" * 2_000_000})
    assert page.status_code == 413 and "4,000 characters" in page.text


def test_no_field_of_these_forms_can_break_a_page(runtime, admin, other, trip):
    draft = admin.post("/trips/example", data={"name": "italy"}).location.removesuffix("/review")
    journey = {"city-1": "Paris", "to_city-1": "Rome", "start-1": "2099-01-01", "start_time-1": "09:00"}
    rows = {"rows": ["1", "2"], "kind-2": "hotel", "name-2": "Sample Inn", "end_time-1": "11:00", "zone-1": "UTC"}
    admin.post(f"{draft}/questions/5", data=journey | rows)
    paths = ["/trips/new", "/account", "/agency/", "/agency/pricing", "/agency/people/", f"/trips/{trip.id}/copy"]
    for path in [*paths, "/agency/rates", *(f"{draft}/questions/{number}" for number in range(1, 13))]:
        action, sound = forms(admin.get(path))[0]
        for name in [name for name in sound if name != "csrf_token" and (name == "USD" or not name.isupper())]:
            for junk in JUNK:
                data = sound.copy()
                data[name] = junk
                answer = admin.post(action, data=data, csrf=False)
                assert answer.status_code < 500 and "<b>" not in answer.text, (path, name, junk)
        admin.post(action, data=sound, csrf=False)
    assert admin.get(f"{draft}/review").status_code == 200
    assert runtime.db.read(agency.load).currency == "EUR"


def test_static_files_are_kept_for_good_under_an_address_that_follows_their_contents(stranger):
    address = re.search(r'href="(/static/app.css\?v=\w+)"', stranger.get("/sign-in").text)[1]
    with stranger.get(address) as file:
        assert "immutable" in file.headers["Cache-Control"] and "Vary" not in file.headers


@pytest.mark.parametrize(
    ("setting", "secure"),
    [({}, False), ({"proxies": 1}, True), ({"public_url": "https://trips.example.com"}, True)],
)
def test_the_cookie_is_secure_behind_https_and_only_a_declared_proxy_is_believed(settings, setting, secure):
    with closing(open_runtime(settings.model_copy(update=setting))) as runtime:
        page = create_app(runtime).test_client().get("/sign-in", headers={"X-Forwarded-Proto": "https"})
    cookie = page.headers["Set-Cookie"]
    assert ("Secure" in cookie, "HttpOnly" in cookie, "SameSite=Lax" in cookie) == (secure, True, True)
