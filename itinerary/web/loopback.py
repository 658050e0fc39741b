"""The endpoint that takes a signed loopback call."""

from flask import Blueprint, request

from itinerary.jobs.loopback import PATH
from itinerary.web.current import public, runtime

blueprint = Blueprint("loopback", __name__)


@blueprint.post(PATH)
@public
def start_stage() -> tuple[str, int]:
    """202 if this process took the stage; 409 if it is taken, not due, or there is no free slot."""
    request.max_content_length = 1024
    ticket = runtime().loopback.verify(request.get_data())
    if ticket is None:
        return "", 403
    return "", 202 if runtime().runner.start(ticket, "loopback") else 409
