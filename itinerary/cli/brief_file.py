"""Reading a brief from a JSON file."""

import json
from typing import BinaryIO

from pydantic import ValidationError

from itinerary.config import UserError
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
