import re

import httpx
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, set_up_agency


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(within, name):
    within.get_by_role("link", name=name).first.click()


def tab(page, name):
    page.get_by_label("Parts of the trip").get_by_role("link", name=name).click()


def build_the_example(page):
    page.get_by_role("button", name="A family in Portugal").click()
    press(page, "Build the itinerary")
    expect(page.get_by_role("heading", name="Not verified")).to_be_visible()


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_whole_job_from_a_build_to_an_approval_and_a_revoked_link(page, open_page):
    page.on("dialog", lambda question: question.accept())
    panel, total = page.get_by_role("dialog"), page.locator("#total strong")
    build_the_example(page)

    # Edit, by keyboard, far down the page.
    sight = page.locator(".day").nth(3).locator(".activity .name").first
    sight.focus()
    scrolled, total_before = page.evaluate("scrollY"), total.inner_text()
    page.keyboard.press("Enter")
    panel.get_by_label("Note for the client").fill("Ask for the family trail")
    panel.get_by_label("Supplier's price").fill("lots")
    page.keyboard.press("Enter")
    expect(panel.get_by_label("Supplier's price")).to_have_accessible_description(re.compile("not an amount"))
    expect(panel.get_by_label("Supplier's price")).to_be_focused()
    panel.get_by_label("Supplier's price").fill("41")
    page.keyboard.press("Enter")
    expect(total).not_to_have_text(total_before)
    expect(sight).to_be_focused()
    assert scrolled > 0 and page.evaluate("scrollY") == scrolled

    # Ask for a change to that day. The edited sight stays.
    follow(page.locator(".day").nth(3), "Ask for a change")
    panel.get_by_label("What should be different?").fill("slower")
    press(panel, "Find other choices")
    expect(panel.get_by_text("Removed").first).to_be_visible()
    press(panel, "Accept")
    expect(page.locator("#said")).to_contain_text("Accepted a change")
    expect(page.get_by_text("Ask for the family trail")).to_be_visible()

    # Price.
    tab(page, "Price")
    page.get_by_label("Planning fee").fill("250")
    expect(page.locator("#sums")).to_contain_text("Not saved yet")
    promised = page.locator("#sums dd.main").first.inner_text()
    press(page, "Save the pricing")
    expect(total).to_have_text(promised)
    press(page, "Undo")
    expect(page.get_by_label("Planning fee")).to_have_value("0")
    tab(page, "History")
    press(page, "Restore version 4")
    expect(total).to_have_text(promised)

    # Publish.
    tab(page, "Send")
    follow(page, "Publish version 6")
    expect(panel.get_by_text("facts not verified")).to_be_visible()
    press(panel, "Publish anyway")
    link = page.get_by_label("Client link").input_value()

    # The client, on a phone.
    client = open_page(viewport=PHONE)
    client.goto(link)
    expect(client.get_by_text("Ask for the family trail")).to_be_visible()
    expect(client.get_by_text(promised).first).to_be_visible()
    assert fits_its_width(client)
    client.get_by_text("Request changes").click()
    client.get_by_label("What would you like changed?").fill("Is there a pool?")
    press(client, "Send the request")
    press(client, "Approve this trip")
    expect(client.get_by_role("heading", name="Approved, thank you")).to_be_in_viewport()

    tab(page, "Plan")
    expect(page.get_by_text("Version 6 approved")).to_be_visible()
    follow(page, "Read 2 new replies")
    expect(page.get_by_text("Is there a pool?")).to_be_visible()
    press(page, "Revoke")
    expect(page.locator("#links")).to_contain_text("Revoked")
    assert httpx.get(link, trust_env=False).status_code == 404


def test_quick_clicks_all_count_and_a_second_tab_loses_nothing(page):
    build_the_example(page)
    tab(page, "Checklist")
    follow(page, "Add a task")
    page.get_by_label("Task", exact=True).fill("Typed in the first tab")

    second = page.context.new_page()
    second.goto(page.url)
    second.evaluate("[...document.querySelectorAll('.tick')].slice(0, 3).forEach(box => box.click())")
    expect(second.get_by_role("checkbox", checked=True)).to_have_count(3)

    page.bring_to_front()
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")
    press(page, "Save")
    expect(page.get_by_role("link", name="Typed in the first tab")).to_be_visible()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(3)


def test_a_trip_is_edited_on_a_phone_with_no_javascript(open_page, server):
    page = set_up_agency(open_page(java_script_enabled=False, viewport=PHONE), server)
    build_the_example(page)
    hotel = page.locator(".item.hotel").first
    hotel.locator("summary").click()
    press(hotel, "Hide from the client")
    expect(hotel.get_by_text("Hidden")).to_be_in_viewport()
    hotel.locator(".name").click()
    page.get_by_label("Confirmation number").fill("ABC123")
    press(page, "Save")
    expect(hotel).to_contain_text("Ref. ABC123")
    for name in ("Plan", "Hotels", "Price", "Checklist", "Send", "History"):
        tab(page, name)
        assert fits_its_width(page), name
