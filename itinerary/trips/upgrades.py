"""Reading an itinerary that an earlier release stored."""

import json
from collections.abc import Callable
from typing import Any

from itinerary.config import WorkFailed
from itinerary.trips.itinerary import FORMAT_VERSION, Itinerary

# Whoever raises FORMAT_VERSION adds the step that leads from the old number to the new one.
STEPS: dict[int, Callable[[dict[str, Any]], None]] = {}


def read_itinerary(stored: bytes, format: int) -> Itinerary:
    if format == FORMAT_VERSION:
        return Itinerary.model_validate_json(stored)
    if format > FORMAT_VERSION:
        raise WorkFailed("This trip was saved by a newer release of Itinerary. Upgrade to open it.")
    fields = json.loads(stored)
    for number in range(format, FORMAT_VERSION):
        STEPS[number](fields)
    return Itinerary.model_validate(fields | {"format": FORMAT_VERSION})
