"""Rewrites the bundled outlines: `python -m itinerary.exports.outlines.make FOLDER`, given world-atlas unpacked."""

import gzip
import json
import math
import sys
from itertools import accumulate, chain, pairwise
from pathlib import Path

from itinerary.exports.outlines import STEPS_A_DEGREE, Point

_LEVELS = {"fine": ("countries-10m.json", 0.014), "coarse": ("countries-50m.json", 0.09)}


def simplified(line: list[Point], tolerance: float) -> list[Point]:
    """Douglas-Peucker."""
    (x, y), (end_x, end_y) = line[0], line[-1]
    length = math.dist(line[0], line[-1])
    offsets = [
        abs((end_x - x) * (y - py) - (x - px) * (end_y - y)) / length if length else math.dist((x, y), (px, py))
        for px, py in line
    ]
    farthest = offsets.index(max(offsets))
    if offsets[farthest] <= tolerance:
        return [line[0], line[-1]]
    return simplified(line[: farthest + 1], tolerance)[:-1] + simplified(line[farthest:], tolerance)


def as_line(ring: list[Point]) -> str:
    # A ring that crosses the date line carries on past 180 degrees.
    xs = list(accumulate((x for x, _ in ring), lambda last, x: x - 360 * round((x - last) / 360)))
    ys = [y for _, y in ring]
    if abs(xs[0] - xs[-1]) > 180:  # Antarctica closes over the pole.
        xs, ys = [*xs, xs[-1], xs[0]], [*ys, -90, -90]
    east, north = ([round(degrees * STEPS_A_DEGREE) for degrees in axis] for axis in (xs, ys))
    points = [(0, 0), *zip(east, north, strict=True)]
    moves = (f"{x - last_x} {y - last_y}" for (last_x, last_y), (x, y) in pairwise(points))
    return f"{min(east)} {min(north)} {max(east)} {max(north)} {' '.join(moves)}\n"


def outline_text(source: Path, tolerance: float) -> str:
    topology = json.loads(source.read_text())
    (x_scale, y_scale), (west, south) = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = []
    # Neighbours share their arcs, so simplifying arcs leaves no gaps along borders.
    for moves in topology["arcs"]:
        steps = accumulate(moves, lambda at, move: (at[0] + move[0], at[1] + move[1]))
        arcs.append(simplified([(x * x_scale + west, y * y_scale + south) for x, y in steps], tolerance))
    lines = []
    for country in topology["objects"]["countries"]["geometries"]:
        for outer, *_holes in country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]:
            ring = list(chain.from_iterable(arcs[arc] if arc >= 0 else arcs[~arc][::-1] for arc in outer))
            if len(set(ring)) > 3:
                lines.append(as_line(ring))
    return "".join(lines)


if __name__ == "__main__":
    for level, (name, degrees) in _LEVELS.items():
        text = outline_text(Path(sys.argv[1], name), degrees)
        Path(__file__).with_name(f"{level}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
