"""Accepting a build: freeze the order, commit the row, dispatch."""

import datetime as dt

from sqlalchemy import Connection

from itinerary.config import Provider, UserError
from itinerary.jobs.control import requeue
from itinerary.jobs.runtime import Runtime
from itinerary.planners.pieces import Order, Revision
from itinerary.store import agency, jobs, trips
from itinerary.store.jobs import Job, NewJob
from itinerary.trips.brief import Brief
from itinerary.trips.pricing import default_quote


def submit(runtime: Runtime, trip_id: str, brief: Brief, planner: tuple[Provider, str] | None = None) -> str:
    """A trip's first build; asking again gives the same one. `planner` is that of another process, with its model."""
    name, model = planner or _own_planner(runtime)
    house, today = runtime.db.read(agency.load), dt.date.today()
    order = Order(
        brief=brief,
        planner=name,
        model=model,
        currency=(brief.budget and brief.budget.currency) or house.currency,
        rates=runtime.db.read(agency.load_rates),
        quote=default_quote(house, brief, today),
        today=today,
    )
    return _place(runtime, trip_id, order)


def submit_revision(runtime: Runtime, trip_id: str, revision: Revision) -> str:
    name, model = _own_planner(runtime)
    base = revision.base
    terms = {"brief": base.brief, "currency": base.currency, "rates": base.rates, "quote": base.quote}
    order = Order.model_validate(
        terms | {"planner": name, "model": model, "today": dt.date.today(), "revision": revision}
    )
    return _place(runtime, trip_id, order)


def _own_planner(runtime: Runtime) -> tuple[Provider, str]:
    planner = runtime.settings.planner
    if missing := runtime.settings.missing_for(planner):
        raise UserError(f"The provider is {planner}, but {missing} is not set.")
    return planner, runtime.settings.model_name


def _place(runtime: Runtime, trip_id: str, order: Order) -> str:
    job = runtime.db.write(_commit, trip_id, order, order.model_dump_json(), runtime.solo_id)
    runtime.dispatch(job)
    return job.id


def _commit(db: Connection, trip_id: str, order: Order, payload: str, owner: str) -> Job:
    trip = trips.get(db, trip_id)
    if trip is None:
        raise UserError("This trip has been deleted.")
    if latest := jobs.latest_for_trip(db, trip_id):
        same_order = jobs.payload(db, latest.id) == payload
        if order.revision and latest.active and not same_order:
            raise UserError("Another change to this trip is still being planned. Wait for it, or cancel it.")
        if latest.active or (trip.version and not order.revision):
            return latest
        # After a failure, the same order keeps the pieces that are paid for.
        if same_order and (resumed := requeue(db, latest.id)):
            return resumed
    if not order.revision:
        trips.change(db, trip_id, **trips.brief_columns(order.brief))
    return jobs.add(db, NewJob("build", "builds", "skeleton", trip.agent_id, payload, trip_id, order.planner), owner)
