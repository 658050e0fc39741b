"""The timeline picture in the docs."""

_WIDTH, _LEFT, _RIGHT, _ROW, _GAP = 860, 130, 70, 7, 30


def draw_timelines(designs):
    """One bar for each model call."""
    scale = (_WIDTH - _LEFT - _RIGHT) / max(run.seconds for run in designs.values())
    shapes, top = [], 52
    for name, run in designs.items():
        shapes.append(f'<text x="16" y="{top + 9}" font-weight="600">{name}</text>')
        shapes.append(f'<text x="{_LEFT + run.seconds * scale + 8:.0f}" y="{top + 9}">{run.seconds:.0f} s</text>')
        for index, (start, end) in enumerate(sorted(run.calls)):
            colour = "#b08d4f" if index == 0 and len(run.calls) > 1 else "#1f4e4a"
            place = f'x="{_LEFT + start * scale:.1f}" y="{top}" width="{(end - start) * scale:.1f}"'
            shapes.append(f'<rect {place} height="{_ROW - 2}" rx="2" fill="{colour}"/>')
            top += _ROW
        top += _GAP
    caption = "Ten nights from a simulated model. Each bar is a call; gold is the skeleton."
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {top}" style="font: 14px sans-serif">\n'
        '<rect width="100%" height="100%" fill="#fffdf8"/>\n'
        f'<text x="16" y="26" fill="#55635e">{caption}</text>\n' + "\n".join(shapes) + "\n</svg>\n"
    )
