import re
from urllib.parse import parse_qsl, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import PHONE, set_up_agency
from tests.browser.test_whole_job import build_the_example, fits_its_width, follow, press, tab


def faults_of(page):
    violations = Axe().run(page).response["violations"]
    serious = [
        f"{each['id']}: {each['nodes'][0]['html'][:120]}"
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
    return serious + ["wider than the phone"] * (not fits_its_width(page))


def kind_of(url):
    """The same for two addresses that differ only in their data."""
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    path = re.sub(r"/(trips|builds|people|t)/(?!new)[\w-]+", r"/\1/ID", parts.path)
    return f"{path} {query.get('form') or query.get('tab', '')}".strip()


def pages_linked_from(page, server):
    links = page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")
    return [url for url in links if url.startswith(server.url) and not re.search(r"\.\w+$", urlsplit(url).path)]


def test_no_page_that_a_link_leads_to_has_a_serious_fault_or_is_wider_than_a_phone(open_page, server):
    page = open_page(viewport=PHONE)
    page.goto(re.search(r"http\S+/setup/\S+", server.output)[0])
    faults = {"setup": faults_of(page)}
    set_up_agency(page, server)
    faults["no trips yet"] = faults_of(page)
    page.get_by_role("button", name="Friends in Japan").click()
    expect(page.get_by_role("button", name="Build the itinerary")).to_be_visible()
    waiting = [page.url, server.url]
    page.goto("/trips/new")
    build_the_example(page)
    tab(page, "Send")
    follow(page, "Publish version")
    expect(page.get_by_role("dialog")).to_be_visible()
    faults["a dialog"] = faults_of(page)
    press(page.get_by_role("dialog"), "Publish anyway")
    waiting.append(page.get_by_label("Client link").input_value())

    while waiting:
        if (kind := kind_of(url := waiting.pop())) not in faults:
            page.goto(url)
            faults[kind] = faults_of(page)
            waiting += pages_linked_from(page, server)

    assert {"/t/ID", "/trips/ID/questions/12", "/trips/ID/edit item", "/ops/builds/ID", "/agency/rates"} <= set(faults)
    assert {kind: found for kind, found in faults.items() if found} == {}


def test_the_audit_sees_a_planted_fault(page):
    page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    assert [fault.partition(":")[0] for fault in faults_of(page)] == ["label"]
