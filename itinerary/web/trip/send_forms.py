"""The forms that publish a trip, make a link and name a version."""

import datetime as dt

from itinerary.config import UserError
from itinerary.editing import publishing
from itinerary.store import links, versions
from itinerary.web.current import db
from itinerary.web.forms import Form, calendar_date, whole_number
from itinerary.web.trip import words
from itinerary.web.trip.editor import Editor, Subject, check
from itinerary.web.trip.fields import texts

_LABEL_CHARACTERS = 80


def _publish(subject: Subject, form: Form) -> str:
    return publishing.publish(db(), subject.trip, anyway="anyway" in form.values)


def _link_shown(subject: Subject) -> dict[str, str]:
    if not subject.of:
        return {}
    link = db().read(links.get, subject.of)
    if link is None or link.trip_id != subject.trip.id:
        raise UserError("This trip has no such link.")
    return texts(label=link.label, last_day=link.expires_at and words.date_of(link.expires_at))


def _save_link(subject: Subject, form: Form) -> str:
    label = form.text("label", limit=_LABEL_CHARACTERS)
    last_day = form.read("last_day", calendar_date)
    if last_day and last_day < dt.date.today():
        form.refuse("last_day", "That day has passed. To stop a link now, revoke it.")
    check(form)
    expires_at = dt.datetime.combine(last_day, dt.time(23, 59, 59)).timestamp() if last_day else None
    if subject.of:
        db().write(links.change, subject.trip.id, subject.of, label, expires_at)
        return "Changed the link"
    db().write(publishing.issue_link, subject.trip, label, expires_at)
    return "Made a new link"


def _version(subject: Subject) -> int:
    return whole_number(1, subject.trip.version)(subject.of)


def _name_shown(subject: Subject) -> dict[str, str]:
    version = db().read(versions.get, subject.trip.id, _version(subject))
    return {"name": version.name if version else ""}


def _save_name(subject: Subject, form: Form) -> str:
    name = form.text("name", limit=_LABEL_CHARACTERS)
    check(form)
    db().write(versions.label, subject.trip.id, _version(subject), name=name)
    return f"Named version {subject.of} “{name}”" if name else f"Removed the name of version {subject.of}"


EDITORS = {
    "publish": Editor(_publish),
    "link": Editor(_save_link, _link_shown, minds_version=False),
    "name": Editor(_save_name, _name_shown, minds_version=False),
}
