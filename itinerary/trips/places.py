"""Names, countries, distances and time zones."""

import math
import re
import unicodedata
from functools import cache, lru_cache
from typing import Protocol

from babel import Locale

_COUNTRY_LANGUAGES = ("nl", "pl", "hr", "ja", "pt", "it", "de", "es", "fr", "en")
_COUNTRY_NICKNAMES = {
    "usa": "US", "u s a": "US", "u s": "US", "america": "US", "united states of america": "US",
    "uk": "GB", "u k": "GB", "britain": "GB", "great britain": "GB", "england": "GB", "scotland": "GB",
    "wales": "GB", "northern ireland": "GB", "holland": "NL", "czech republic": "CZ", "turkey": "TR",
    "uae": "AE", "korea": "KR", "hong kong": "HK", "macau": "MO",
}  # fmt: skip
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": "", "’": ""})
_WITH_THE = {"US", "GB", "NL", "AE", "PH", "BS", "MV", "SC", "GM"}
_EARTH_RADIUS_KM = 6371


class Located(Protocol):
    @property
    def latitude(self) -> float | None: ...
    @property
    def longitude(self) -> float | None: ...


@lru_cache(maxsize=20_000)
def fold(name: str) -> str:
    """A name without case, accents or punctuation, for comparing: "Évora" and "EVORA" fold alike."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN_LETTERS))
    return re.sub(r"[\W_]+", " ", re.sub("[\u0300-\u036f]", "", letters)).strip()


@cache
def _countries_in(language: str) -> dict[str, str]:
    territories = Locale(language).territories
    return {fold(name): code for code, name in territories.items() if code.isalpha() and code not in ("ZZ", "EU", "UN")}


@lru_cache(maxsize=2000)
def country_code(text: str) -> str | None:
    """The ISO code for a code or a country's name in English or a common language."""
    name = fold(text)
    if name in _COUNTRY_NICKNAMES:
        return _COUNTRY_NICKNAMES[name]
    if len(name) == 2 and name.upper() in _countries_in("en").values():
        return name.upper()
    found = (_countries_in(language).get(name) for language in reversed(_COUNTRY_LANGUAGES))
    return next(filter(None, found), None)


@lru_cache(maxsize=500)
def country_name(code: str) -> str:
    return str(Locale("en").territories.get(code, code))


def country_in_a_sentence(code: str) -> str:
    name = country_name(code)
    return f"the {name}" if code in _WITH_THE or name.endswith(("Islands", "Republic")) else name


def km_between(one: Located, other: Located) -> float | None:
    """Great-circle distance, or None when either place has no coordinates."""
    if one.latitude is None or one.longitude is None or other.latitude is None or other.longitude is None:
        return None
    north, east = math.radians(other.latitude - one.latitude), math.radians(other.longitude - one.longitude)
    narrowing = math.cos(math.radians(one.latitude)) * math.cos(math.radians(other.latitude))
    chord = math.sin(north / 2) ** 2 + narrowing * math.sin(east / 2) ** 2
    return 2 * _EARTH_RADIUS_KM * math.asin(min(1, math.sqrt(chord)))


def zone_at(place: Located) -> str:
    """The IANA zone of a place, or nothing when it has no coordinates."""
    if place.latitude is None or place.longitude is None:
        return ""
    from tzfpy import get_tz  # Its polygons are slow to load, and most commands never need them.

    return str(get_tz(place.longitude, place.latitude))
