"""A workbook whose formulas carry their computed values, so that previews and Protected View show totals."""

import re
from copy import copy
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from itinerary.exports.palette import palette_of
from itinerary.exports.workbooks.cells import Look, Looks, Value

_FORMULA_CELL = re.compile(r'<c r="(\w+)"([^>]*)>(<f>[^<]*</f>)<v ?(?:/>|></v>)')


class Book:
    def __init__(self, *, title: str, author: str, colour: str, currency: str, footer: str) -> None:
        self.workbook = Workbook()
        self.workbook.remove(self.workbook.worksheets[0])
        self.workbook.properties.title, self.workbook.properties.creator = title, author
        self.colours = palette_of(colour)
        self.looks = Looks(self.colours)
        self.currency = currency
        self.footer = footer
        self.computed: dict[str, dict[str, Value]] = {}  # By sheet, then by cell.
        self._styles: dict[Look, Any] = {}

    def dress(self, cell: Any, look: Look) -> None:
        # Setting fonts and fills cell by cell takes openpyxl several times as long as all the rest.
        if look in self._styles:
            cell._style = copy(self._styles[look])
            return
        face = "Georgia" if look.serif else "Calibri"
        cell.font = Font(
            face, look.size, b=look.bold, i=look.italic, color=_argb(look.colour), family=1 if look.serif else 2
        )
        indent = 0 if look.across == "center" else 1
        # A figure too wide for its column would show as ####.
        is_text = look.number_format == "General"
        cell.alignment = Alignment(look.across, look.down, wrap_text=is_text, shrink_to_fit=not is_text, indent=indent)
        cell.number_format = look.number_format
        if look.fill:
            cell.fill = PatternFill("solid", _argb(look.fill))
        if look.rule:
            cell.border = Border(bottom=Side("thin", _argb(look.rule)))
        self._styles[look] = copy(cell._style)

    def to_bytes(self) -> bytes:
        saved, filled = BytesIO(), BytesIO()
        self.workbook.save(saved)
        computed = {sheet.path.lstrip("/"): self.computed[sheet.title] for sheet in self.workbook.worksheets}
        with ZipFile(saved) as source, ZipFile(filled, "w", ZIP_DEFLATED) as target:
            for name in source.namelist():
                part = source.read(name)
                target.writestr(name, _with_values(part.decode(), computed[name]) if computed.get(name) else part)
        return filled.getvalue()


def _argb(colour: str) -> str:
    return "FF" + colour[1:].upper()


def _with_values(xml: str, values: dict[str, Value]) -> str:
    def fill(found: re.Match[str]) -> str:
        place, attributes, formula = found.groups()
        value = values[place]
        kind, text = (' t="str"', escape(value)) if isinstance(value, str) else ("", str(value))
        return f'<c r="{place}"{attributes}{kind}>{formula}<v>{text}</v>'

    return _FORMULA_CELL.sub(fill, xml)
