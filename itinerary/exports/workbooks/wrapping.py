"""Where a spreadsheet will wrap text, so that rows can be made tall enough: Excel does not fit them on opening."""

import re

from itinerary.exports.text_width import width_in_ems
from itinerary.exports.workbooks.cells import Look

_CELL_PADDING_POINTS = 14
_WORDS = re.compile(r"[^ \n]+ *| +|\n")


def line_height(text: str, look: Look) -> float:
    # The fonts of scripts beyond Latin, Greek and Cyrillic are taller.
    return look.size * (1.7 if re.search("[\u0590-\u1dff\u2e80-\U0010ffff]", text) else 1.36 if look.serif else 1.28)


def wrapped(text: str, look: Look, width_points: float) -> list[str]:
    """The lines of the text. Joined, they give it back whole."""
    room = (width_points - _CELL_PADDING_POINTS) / look.size / (1.14 if look.serif else 1.0 if look.bold else 0.96)
    lines, used = [""], 0.0
    for word in _WORDS.findall(text):
        if word == "\n":
            lines[-1] += word
            lines.append("")
            used = 0
            continue
        width = width_in_ems(word)
        if used and used + width > room:
            lines.append("")
            used = 0
        for part, part_width in (
            [(word, width)] if width <= room else [(letter, width_in_ems(letter)) for letter in word]
        ):
            if used and used + part_width > room:
                lines.append("")
                used = 0
            lines[-1] += part
            used += part_width
    return lines
