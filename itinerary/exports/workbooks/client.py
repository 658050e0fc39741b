"""The client's workbook."""

from dataclasses import replace

from itinerary.exports.workbooks.book import Book
from itinerary.exports.workbooks.budget import BUDGET_WIDTHS, money_cell, write_budget
from itinerary.exports.workbooks.cells import Cell, lines
from itinerary.exports.workbooks.overview import OVERVIEW_WIDTHS, write_overview
from itinerary.exports.workbooks.sheet import Sheet
from itinerary.trips.client_view import ClientView
from itinerary.trips.client_view.shapes import DayView, Entry

_PRICE_WIDTH = 18


def render_workbook(view: ClientView, logo: bytes | None) -> bytes:
    agency = view.agency
    footer = "  ·  ".join(filter(None, (agency.name, agency.phone, agency.email)))
    book = Book(
        title=view.title, author=agency.name, colour=agency.colour, currency=view.pricing.currency, footer=footer
    )
    price = [_PRICE_WIDTH] if view.pricing.by_item else []
    overview = Sheet(book, "Overview", OVERVIEW_WIDTHS)
    sheets = [overview]
    for name, widths, write in (
        ("Day by day", [12, 13, 33, 58, 26], _days),
        ("Hotels", [14, 26, 17, 17, 9, 9, 38, 24, *price], _hotels),
        ("Restaurants", [17, 9, 11, 26, 52, 27, *price], _restaurants),
        ("Transport", [17, 12, 30, 12, 20, 51, *price], _transport),
    ):
        sheets.append(_titled(book, view, name, widths))
        write(sheets[-1], view)
    budget, checklist = _titled(book, view, "Budget", BUDGET_WIDTHS), _titled(book, view, "Checklist", [9, 22, 111])
    write_overview(overview, view, logo, write_budget(budget, view))
    _checklist(checklist, view)
    for sheet in (*sheets, budget, checklist):
        sheet.finish()
    return book.to_bytes()


def _titled(book: Book, view: ClientView, name: str, widths: list[int]) -> Sheet:
    sheet = Sheet(book, name, widths)
    # These rows are frozen, so they must stay short.
    sheet.title(name, f"{view.title[:100]}  ·  {view.dates_text}")
    return sheet


def _days(sheet: Sheet, view: ClientView) -> None:
    looks = sheet.looks
    sheet.header("Time", "", "Plan", "Details", "Address and map")
    for day in view.days:
        _day_heading(sheet, day)
        for entry in day.entries:
            about = _about(entry, entry.facts, described=entry.kind != "hotel")
            is_last = entry is day.entries[-1] and bool(day.overnight)
            cells = _when(sheet, entry), Cell(entry.label, looks.quiet), _name(sheet, entry), Cell(about, looks.text)
            sheet.row(*cells, _where(sheet, entry), keep_with_next=is_last)
        if day.overnight:
            sheet.row(Cell("Overnight", replace(looks.link, italic=True), 2), Cell(day.overnight, looks.text, 3))
    sheet.asides(view.footnotes_for(view.entries))


def _day_heading(sheet: Sheet, day: DayView) -> None:
    band = sheet.looks.band
    small = replace(band, serif=False, bold=True, size=10)
    sheet.gap(12, keep_with_next=True)
    date = Cell(day.date, replace(small, number_format="dddd d mmmm"))
    sheet.row(Cell(day.label.upper(), small), Cell(day.title, band, 3), date, keep_with_next=True)
    if summary := day.summary or ("" if day.entries else "The day is yours."):
        look = replace(sheet.looks.quiet, italic=True)
        sheet.row(Cell(None, look), Cell(summary, look, 4), keep_with_next=True)


def _hotels(sheet: Sheet, view: ClientView) -> None:
    looks = sheet.looks
    _header(sheet, view, "City", "Hotel", "Check in", "Check out", "^Nights", "^Rooms", "Details", "Address and map")
    for stay in view.of_kind("hotel"):
        row = sheet.next_row
        sheet.row(
            Cell(stay.city, looks.text),
            _name(sheet, stay),
            Cell(stay.date, looks.date),
            Cell(stay.end_date, looks.date),
            Cell(stay.nights, replace(looks.count, number_format="0"), formula=f"E{row}-D{row}"),
            Cell(stay.rooms or None, looks.count),
            Cell(_about(stay), looks.text),
            _where(sheet, stay),
            _price(sheet, stay, view),
            padding=18,
        )
    _close(sheet, view, view.of_kind("hotel"), "No hotels are planned.")


def _restaurants(sheet: Sheet, view: ClientView) -> None:
    looks = sheet.looks
    _header(sheet, view, "Date", "Time", "Meal", "Restaurant", "Details", "Address and map")
    for meal in view.of_kind("meal"):
        sheet.row(
            Cell(meal.date, looks.date),
            Cell(meal.start, looks.time),
            Cell(meal.label, looks.quiet),
            _name(sheet, meal),
            Cell(_about(meal), looks.text),
            _where(sheet, meal, meal.city),
            _price(sheet, meal, view),
        )
    _close(sheet, view, view.of_kind("meal"), "No meals are planned: the choice is yours each day.")


def _transport(sheet: Sheet, view: ClientView) -> None:
    looks, journeys = sheet.looks, view.of_kind("transport")
    _header(sheet, view, "Date", "Leaves", "Journey", "By", "Timing", "Details")
    for journey in journeys:
        sheet.row(
            Cell(journey.date, looks.date),
            _when(sheet, journey),
            _name(sheet, journey),
            Cell(journey.label, looks.quiet),
            Cell(journey.timing, looks.text),
            Cell(_about(journey, "" if journey.route in journey.name else journey.route), looks.text),
            _price(sheet, journey, view),
        )
    _close(sheet, view, journeys, "No journeys are planned.")
    if journeys:
        sheet.asides(["All times are local. Departure times follow once a journey is booked."])


def _checklist(sheet: Sheet, view: ClientView) -> None:
    looks = sheet.looks
    sheet.header("^Done", "Due", "Before you go", repeat=False)
    for task in view.checklist:
        tick = Cell("☑" if task.done else "☐", replace(looks.link, across="center", size=12))
        sheet.row(tick, Cell(task.due, looks.date), Cell(task.text, looks.text))
    if not view.checklist:
        sheet.asides(["There is nothing for you to do."])
    if view.advice:
        sheet.heading("Good to know")
    for note in view.advice:
        sheet.row(Cell(note.title, looks.name, 2), Cell(note.text, looks.text))


def _header(sheet: Sheet, view: ClientView, *labels: str) -> None:
    sheet.header(*labels, *([">Price"] if view.pricing.by_item else []))


def _close(sheet: Sheet, view: ClientView, entries: list[Entry], when_empty: str) -> None:
    sheet.asides(view.footnotes_for(entries) if entries else [when_empty])


def _when(sheet: Sheet, entry: Entry) -> Cell:
    return (
        Cell(entry.start, sheet.looks.time) if entry.start else Cell(entry.when, replace(sheet.looks.link, italic=True))
    )


def _name(sheet: Sheet, entry: Entry) -> Cell:
    look = replace(sheet.looks.text, italic=True) if entry.is_open else sheet.looks.name
    return Cell(f"{entry.name}\u00a0{entry.marks}" if entry.marks else entry.name, look, link=entry.url)


def _where(sheet: Sheet, entry: Entry, city: str = "") -> Cell:
    if not entry.map_url:
        return Cell(lines(entry.where, entry.phone), sheet.looks.quiet)
    address = ", ".join(filter(None, (entry.where, "" if city in entry.where else city)))
    return Cell(lines(address or "Map", entry.phone), sheet.looks.link, link=entry.map_url)


def _about(entry: Entry, opening: str = "", *, described: bool = True) -> str:
    status = entry.status if entry.is_settled or entry.is_open else ""
    facts = " · ".join(filter(None, (opening, status, entry.confirmation and f"Confirmation {entry.confirmation}")))
    return lines(entry.description if described else "", entry.note, facts)


def _price(sheet: Sheet, entry: Entry, view: ClientView) -> Cell | None:
    if not view.pricing.by_item:
        return None
    return (
        money_cell(entry.price, sheet.looks.text, view.pricing.currency)
        if entry.price
        else Cell(None, sheet.looks.text)
    )
