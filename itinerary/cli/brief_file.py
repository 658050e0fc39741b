"""Reading a brief from a JSON file."""

import json
from typing import BinaryIO

from pydantic import ValidationError

from itinerary.config import UserError
from itinerary.planners.library import Library
from itinerary.store.database import Database
from itinerary.trips import brief_checks
from itinerary.trips.brief import Brief

_MAX_BYTES = 1_000_000
_PROBLEMS_SHOWN = 5


def read_brief(file: BinaryIO) -> Brief:
    content = file.read(_MAX_BYTES + 1)
    if len(content) > _MAX_BYTES:
        raise UserError(f"{file.name} is larger than 1 MB, which no brief is.")
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file.name} is not JSON in UTF-8: {error}") from None
    try:
        return Brief.model_validate(fields)
    except ValidationError as error:
        problems = [
            f"{'.'.join(map(str, problem['loc'])) or 'the brief'}: {problem['msg'].removeprefix('Value error, ')}"
            for problem in error.errors()[:_PROBLEMS_SHOWN]
        ]
        raise UserError(f"{file.name} is not a valid brief. {'; '.join(problems)}") from None


def check_brief(brief: Brief, db: Database) -> None:
    if found := brief_checks.problems(brief, Library(db, with_sample=True).place):
        field, row, message = found[0]
        raise UserError(f"The brief does not add up. {field if row is None else f'booked.{row}.{field}'}: {message}")
