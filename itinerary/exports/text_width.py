"""How wide text will be, where no font is at hand to ask. Estimates err on the wide side."""

import unicodedata
from functools import cache


@cache
def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "mwMW@%—…&":
        return 1.02 if ord(character) > 0x2000 else 0.88
    if character in " .,:;'’!|ijlI":
        return 0.26
    if character in "frt()-/":
        return 0.36
    return 0.68 if character.isupper() or ord(character) > 0x24F else 0.52


def width_in_ems(text: str) -> float:
    return sum(map(_ems, text))
