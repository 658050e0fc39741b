"""Shades of the agency's colour that stay readable whatever the colour is."""

from dataclasses import dataclass

WHITE, BLACK = "#ffffff", "#000000"
INK, MUTED, RULE = "#22252a", "#5d6167", "#dcd9d2"


@dataclass(frozen=True)
class Palette:
    deep: str  # Reads on white and on the tints, and carries white text.
    soft: str
    band: str
    tint: str
    ink: str = INK
    muted: str = MUTED
    rule: str = RULE


def palette_of(colour: str) -> Palette:
    darker = (mixed(colour, BLACK, step / 20) for step in range(21))
    deep = next(shade for shade in darker if contrast(shade, WHITE) >= 6.5)
    return Palette(
        deep=deep,
        soft=mixed(deep, WHITE, 0.55),
        band=mixed(deep, WHITE, 0.89),
        tint=mixed(deep, WHITE, 0.955),
    )


def mixed(colour: str, other: str, share_of_other: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share_of_other) for one, two in pairs).hex()


def contrast(colour: str, other: str) -> float:
    """The WCAG contrast ratio."""
    darker, lighter = sorted(map(_luminance, (colour, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
