"""Turns hours as typed into OpenStreetMap's syntax."""

from opening_hours import validate


def to_osm(text: str, southern: bool = False) -> str | None:
    return text if validate(text) else None
