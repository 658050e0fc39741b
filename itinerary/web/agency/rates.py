"""The agency's exchange rates."""

import datetime as dt
import re
from decimal import Context, Decimal

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from itinerary.config import UserError
from itinerary.store import agency
from itinerary.trips.money import Rates, currency_code
from itinerary.web.current import admin_only, db, go_to
from itinerary.web.forms import Form, calendar_date, currency_options, percentage

blueprint = Blueprint("rates", __name__)

_SHOWN_DIGITS = Context(prec=7)
_STALE = dt.timedelta(30)


def _against(rates: Rates, currency: str) -> Rates:
    """The same rates as the price of one unit of `currency`, if it has a rate."""
    if currency not in rates.per_base:
        return rates
    own = rates.per_base[currency]
    others = rates.per_base | {rates.base: Decimal(1)}
    per_base = {code: _SHOWN_DIGITS.divide(rate, own) for code, rate in others.items() if code != currency}
    return rates.model_copy(update={"base": currency, "per_base": per_base})


def _rate(text: str) -> Decimal:
    if re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", text):
        raise UserError(f"Type either {text.replace(',', '')} or {text.replace(',', '.')}.")
    if not re.fullmatch("[0-9]{1,9}([.,][0-9]{1,18})?", text) or not Decimal(text.replace(",", ".")):
        raise UserError("Give a rate above 0, such as 1.085.")
    return Decimal(text.replace(",", "."))


def _read(form: Form, rates: Rates) -> Rates | None:
    if form.text("base") != rates.base:
        form.refuse("date", f"The rates are now kept against {rates.base}. Open this page afresh.")
    typed = {code: form.read(code, _rate) if code in form.values else rate for code, rate in rates.per_base.items()}
    added = form.read("new_currency", currency_code, required="Choose its currency." if form.text("new_rate") else "")
    if added and added != rates.base:
        typed[added] = form.read("new_rate", _rate, required="Give its rate.")
    per_base = {code: rate for code, rate in typed.items() if rate}
    date = form.read("date", calendar_date, required="Give the date of these rates.")
    buffer = form.read("buffer_percent", percentage(50)) or Decimal(0)
    if form.errors or date is None:
        return None
    if date == rates.date and any(rates.per_base.get(code, rate) != rate for code, rate in per_base.items()):
        date = dt.date.today()
    return Rates(date=date, base=rates.base, per_base=per_base, buffer_percent=buffer)


@blueprint.route("/rates", methods=["GET", "POST"])
@admin_only
def edit() -> ResponseReturnValue:
    currency = db().read(agency.load).currency
    rates = _against(db().read(agency.load_rates), currency)
    shown = {code: f"{rate.normalize():f}" for code, rate in rates.per_base.items()}
    form = Form(request.form or shown | rates.model_dump())
    if request.method == "POST" and (changed := _read(form, rates)):
        db().write(agency.save_rates, changed)
        flash("The rates are saved. Trips that are already built keep the rates that they used.")
        return go_to(url_for(".edit"))
    addable = {code: label for code, label in currency_options().items() if code not in (*shown, rates.base)}
    page = render_template(
        "agency/rates.html",
        form=form,
        rates=rates,
        currency=currency,
        names=currency_options(),
        addable={"": "Choose…"} | addable,
        stale=rates.date < dt.date.today() - _STALE,
        bundled_date=agency.bundled_rates().date,
    )
    return page, form.status


@blueprint.post("/rates/bundled")
@admin_only
def restore() -> ResponseReturnValue:
    buffer = db().read(agency.load_rates).buffer_percent
    db().write(agency.save_rates, agency.bundled_rates().model_copy(update={"buffer_percent": buffer}))
    flash("The bundled rates are back in use.")
    return go_to(url_for(".edit"))
