"""On the PYTHONPATH of a sabotaged run: takes one safeguard out of every process, to show that the run can fail."""

import os

from sqlalchemy import update

from itinerary.store import claims
from itinerary.store.base import NOW
from itinerary.store.jobs import first_job, jobs


def claim_for_all(db, ticket, *, lease_seconds, **_):
    """Everyone who holds the ticket runs the stage, under the same token."""
    lease = {"token": f"{ticket.job_id}.{ticket.dispatch}", "lease_until": NOW + lease_seconds}
    same = (jobs.c.id == ticket.job_id, jobs.c.dispatch == ticket.dispatch, jobs.c.status.in_(["queued", "running"]))
    return first_job(
        db.execute(update(jobs).where(*same).values(status="running", admitted=True, **lease).returning(jobs))
    )


if os.environ["CHAOS_WITHOUT"] == "claim":
    claims.claim = claim_for_all
else:
    claims.holds = lambda db, job: True
