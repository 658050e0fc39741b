import re

import pytest

from itinerary.accounts import links
from itinerary.store import account_links, agency, agents
from itinerary.web.app import create_app
from tests.web.conftest import HTMX, PASSWORD, Browser

SETUP = {"agency": "Sample Travel", "currency": "GBP", "markup": "12,5 %", "email": "First@Example.com"}


def sign_in(browser, email="admin@example.com", password=PASSWORD, **request):
    return browser.post("/sign-in", data={"email": email, "password": password}, **request)


def test_the_first_start_link_creates_an_admin_and_the_agency_once(app, runtime, stranger):
    link = links.setup_link(runtime.db, "")
    assert "no account yet" in stranger.get("/", follow_redirects=True).text

    assert stranger.post(link, data=SETUP | {"password": PASSWORD}).status_code == 303

    assert stranger.get("/").status_code == 200
    assert runtime.db.read(agents.by_email, "first@example.com").is_admin
    profile = runtime.db.read(agency.load)
    assert (profile.name, profile.currency, str(profile.margin.percent)) == ("Sample Travel", "GBP", "12.5")
    assert app.test_client().post(link, data=SETUP | {"password": PASSWORD}).status_code == 404
    assert links.setup_link(runtime.db, "") is None


def test_every_first_start_link_ends_when_one_is_used(app, runtime, stranger):
    earlier, later = links.setup_link(runtime.db, ""), links.setup_link(runtime.db, "")
    assert stranger.post(earlier, data=SETUP | {"password": PASSWORD}).status_code == 303
    assert app.test_client().get(later).status_code == 404


def test_first_start_keeps_what_was_typed_when_a_field_is_wrong(runtime, stranger):
    link = links.setup_link(runtime.db, "")
    page = stranger.post(link, data=SETUP | {"password": "short", "markup": "lots"})
    assert page.status_code == 422
    assert 'value="Sample Travel"' in page.text and 'value="lots"' in page.text
    assert set(re.findall(r'id="(\w+)-error"', page.text)) == {"password", "markup"}
    assert stranger.get(link).status_code == 200


def test_a_password_link_is_not_a_first_start_link(runtime, stranger):
    invitation = runtime.db.write(links.invite, "", "new@example.com")
    assert stranger.get(invitation.replace("/password/", "/setup/")).status_code == 404
    assert stranger.get(links.setup_link(runtime.db, "").replace("/setup/", "/password/")).status_code == 404


def test_an_expired_link_is_refused(runtime, other, stranger):
    token = runtime.db.write(account_links.issue, other.agent.id, -1)
    assert stranger.post(f"/password/{token}", data={"password": PASSWORD}).status_code == 404


def test_signing_in_returns_to_the_page_that_was_wanted(admin, stranger):
    form = stranger.get("/account").location
    assert stranger.post(form, data={"email": " ADMIN@example.com", "password": PASSWORD}).location == "/account"


@pytest.mark.parametrize("wanted", ["//example.com", "/\\example.com", "https://example.com", "/\t/example.com", "/\n"])
def test_signing_in_never_leads_to_another_site(admin, stranger, wanted):
    assert sign_in(stranger, query_string={"next": wanted}).location == "/"


def test_a_wrong_password_and_an_unknown_email_look_alike(admin, stranger):
    wrong, unknown = sign_in(stranger, password="wrong"), sign_in(stranger, "nobody@example.com")
    assert wrong.status_code == unknown.status_code == 422
    assert "do not match" in wrong.text and "do not match" in unknown.text
    assert stranger.get("/").status_code == 302


def test_the_built_in_account_cannot_sign_in(runtime, admin, stranger):
    runtime.db.write(agents.built_in)
    assert sign_in(stranger, agents.BUILT_IN, "").status_code == 422


def test_the_throttle_is_shared_by_processes_and_spares_the_owner_elsewhere(settings, admin, stranger):
    for _ in range(5):
        assert sign_in(stranger, password="wrong").status_code == 422

    second_app = create_app(settings)
    second_app.test_client_class = Browser
    refused = sign_in(second_app.test_client())
    second_app.extensions["itinerary"].close()

    assert refused.status_code == 429 and "Too many" in refused.text
    assert sign_in(stranger, environ_base={"REMOTE_ADDR": "192.0.2.7"}).status_code == 303


def test_signing_out_ends_the_session_even_for_a_copy_of_the_cookie(admin, stranger):
    stranger.set_cookie("itinerary", admin.get_cookie("itinerary").value)
    assert stranger.get("/").status_code == 200
    admin.post("/sign-out")
    assert stranger.get("/").status_code == 302


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(admin, stranger):
    sign_in(stranger)
    change = {"old_password": "wrong", "password": "another long password"}
    assert admin.post("/account/password", data=change).status_code == 422
    assert admin.post("/account/password", data=change | {"old_password": PASSWORD}).status_code == 303

    assert admin.get("/").status_code == 200
    assert stranger.get("/").status_code == 302
    assert sign_in(stranger).status_code == 422
    assert sign_in(stranger, password="another long password").status_code == 303


def test_htmx_is_told_to_leave_for_the_sign_in_page(stranger):
    refused = stranger.get("/account", headers=HTMX | {"HX-Current-URL": "http://localhost/account"})
    assert (refused.status_code, refused.headers["HX-Redirect"]) == (401, "/sign-in?next=/account")
