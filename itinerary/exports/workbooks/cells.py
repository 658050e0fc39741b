"""Cells and their looks, as plain data."""

import datetime as dt
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from babel.numbers import get_currency_precision, get_currency_symbol

from itinerary.exports.palette import WHITE, Palette

Value = str | int | Decimal | dt.date | dt.time | None


@dataclass(frozen=True)
class Look:
    colour: str
    size: float = 10.5
    serif: bool = False
    bold: bool = False
    italic: bool = False
    fill: str = ""
    rule: str = ""  # The colour of a line below.
    across: Literal["left", "center", "right"] = "left"
    down: Literal["top", "center", "bottom"] = "center"
    number_format: str = "General"


@dataclass(frozen=True)
class Cell:
    value: Value  # With a formula, its computed value.
    look: Look
    span: int = 1
    link: str = ""
    formula: str = ""


class Looks:
    """The few looks that both workbooks are made of."""

    def __init__(self, colours: Palette) -> None:
        self.plain = Look(colours.ink)
        self.title = Look(colours.deep, size=22, serif=True)
        self.heading = Look(colours.deep, size=14, serif=True, rule=colours.deep)
        self.aside = Look(colours.muted, size=9.5, italic=True)
        self.header = Look(WHITE, size=9, bold=True, fill=colours.deep)
        self.text = replace(self.plain, rule=colours.rule)
        self.name = replace(self.text, bold=True)
        self.quiet = replace(self.text, colour=colours.muted, size=10)
        self.link = replace(self.quiet, colour=colours.deep)
        self.number = replace(self.text, across="right")
        self.count = replace(self.text, across="center")
        self.date = replace(self.text, number_format="ddd d mmm yyyy")
        self.time = replace(self.name, colour=colours.deep, number_format="hh:mm")
        self.band = Look(colours.deep, size=13, serif=True, fill=colours.band)
        self.total = Look(colours.deep, size=12, bold=True, fill=colours.band)


def as_money(look: Look, currency: str, *, estimated: bool = False) -> Look:
    symbol, decimals = get_currency_symbol(currency, "en"), get_currency_precision(currency)
    prefix = f'"{"est. " if estimated else ""}{symbol}{" " if symbol[-1].isalpha() else ""}"'
    return replace(look, across="right", number_format=f"{prefix}#,##0{'.' if decimals else ''}{'0' * decimals}")


def lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))
