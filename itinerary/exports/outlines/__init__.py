"""The outlines of countries, simplified from Natural Earth (public domain) as the world-atlas package gives it.

A line of a file is one ring: its west, south, east and north, then the moves from point to point.
"""

import gzip
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate

STEPS_A_DEGREE = 200
_FINE_UP_TO_DEGREES = 30

Point = tuple[float, float]


def rings_within(west: float, south: float, east: float, north: float) -> Iterator[list[Point]]:
    """Rings of (longitude, latitude) that reach into a window, which may run past the date line."""
    for (left, bottom, right, top), moves in _rings("fine" if east - west < _FINE_UP_TO_DEGREES else "coarse"):
        for turn in (-360, 0, 360):
            if left + turn < east and right + turn > west and bottom < north and top > south:
                steps = list(map(int, moves.split()))
                points = zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True)
                yield [(x / STEPS_A_DEGREE + turn, y / STEPS_A_DEGREE) for x, y in points]


@cache
def _rings(level: str) -> list[tuple[list[float], bytes]]:
    lines = gzip.decompress((files(__name__) / f"{level}.txt.gz").read_bytes()).splitlines()
    split = (line.split(maxsplit=4) for line in lines)
    return [([int(edge) / STEPS_A_DEGREE for edge in bounds], moves) for *bounds, moves in split]
