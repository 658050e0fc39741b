"""The form for a trip's price, and the sums that follow it while it is typed."""

import datetime as dt

from flask import render_template, request
from werkzeug import Response

from itinerary.editing import history
from itinerary.editing.history import Edited
from itinerary.planners.checklist import refresh_checklist
from itinerary.trips import pricing
from itinerary.trips.itinerary import Itinerary
from itinerary.web.current import db
from itinerary.web.forms import Form
from itinerary.web.trip import quote_fields, tabs
from itinerary.web.trip.editor import Editor, Subject, check


def try_price(trip_id: str) -> str | Response:
    """Saves nothing. While a field is half typed, the last sums stay."""
    trip = tabs.built_trip(trip_id)
    it, form = history.load(db(), trip), Form(request.form)
    saved = it.payable, it.cost
    quote_fields.read_into(it, form)
    if form.errors:
        return Response(status=204)
    pricing.price(it)
    return render_template("trip/_sums.html", it=it, unsaved=saved != (it.payable, it.cost), **tabs.sums(it))


def _save(subject: Subject, form: Form) -> Edited:
    def edit(it: Itinerary) -> str:
        quote_fields.read_into(it, form)
        check(form)
        if it.quote != subject.it.quote:
            refresh_checklist(it, dt.date.today())  # It holds the payments' due dates.
        return "Changed the pricing" if it.currency == subject.it.currency else f"Changed the currency to {it.currency}"

    return subject.apply(form, edit)


EDITORS = {"price": Editor(_save, lambda subject: quote_fields.shown(subject.it))}
