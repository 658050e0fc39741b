"""Reading a brief from a JSON file."""

import json
from typing import Any, BinaryIO

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from itinerary.config import UserError
from itinerary.planners.library import Library
from itinerary.store.database import Database
from itinerary.trips import brief_checks
from itinerary.trips.brief import Brief

_MAX_BYTES = 1_000_000
_PROBLEMS_SHOWN = 5
_PLAINER = {
    "date_from_datetime_parsing": "Give a date as year-month-day, such as 2031-06-05",
    "datetime_from_date_parsing": "Give a local date and time, such as 2031-06-05T09:30",
    "extra_forbidden": "A brief has no such field",
}


def read_brief(file: BinaryIO) -> Brief:
    content = file.read(_MAX_BYTES + 1)
    if len(content) > _MAX_BYTES:
        raise UserError(f"{file.name} is larger than 1 MB, which no brief is.")
    try:
        fields = json.loads(content, object_hook=_without_nulls)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file.name} is not JSON in UTF-8: {error}") from None
    try:
        return Brief.model_validate(fields)
    except UnicodeEncodeError:  # Pydantic cannot quote a lone surrogate in its message.
        raise UserError(f"{file.name} has a \\u escape that is only half a character.") from None
    except ValidationError as error:
        problems = map(_described, error.errors()[:_PROBLEMS_SHOWN])
        raise UserError(f"{file.name} is not a valid brief. {'; '.join(problems)}") from None


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    """Scripts write null for an answer that they leave out."""
    return {name: value for name, value in fields.items() if value is not None}


def _described(problem: ErrorDetails) -> str:
    reason = _PLAINER.get(problem["type"], problem["msg"].removeprefix("Value error, "))
    return f"{'.'.join(map(str, problem['loc'])) or 'the brief'}: {reason}"


def check_brief(brief: Brief, db: Database) -> None:
    if found := brief_checks.problems(brief, Library(db, with_sample=True).place):
        field, row, message = found[0]
        raise UserError(f"The brief does not add up. {field if row is None else f'booked.{row}.{field}'}: {message}")
