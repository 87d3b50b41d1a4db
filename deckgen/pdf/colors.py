"""Colours, written `#rrggbb`: reading, mixing and comparing them."""

import re
from functools import lru_cache

WHITE, BLACK = "#ffffff", "#000000"
GOOD_CONTRAST = 4.5  # https://www.w3.org/TR/WCAG22/#contrast-minimum


def parse_color(text: str) -> str | None:
    """Reads `#rgb`, `#rrggbb` and CSS's names."""
    text = text.lower()
    if re.fullmatch("#[0-9a-f]{6}", text):
        return text
    if re.fullmatch("#[0-9a-f]{3}", text):
        return "#" + "".join(digit * 2 for digit in text[1:])

    from reportlab.lib.colors import getAllNamedColors

    named = getAllNamedColors().get(text)
    return from_fractions(*named.rgb()) if named else None


def fractions(color: str) -> tuple[float, float, float]:
    red, green, blue = _channels(color)
    return red / 255, green / 255, blue / 255


def from_fractions(*channels: float) -> str:
    return "#" + bytes(round(channel * 255) for channel in channels).hex()


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:])


@lru_cache(maxsize=1024)
def mix(color: str, other: str, share: float) -> str:
    pairs = zip(_channels(color), _channels(other), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()


@lru_cache(maxsize=1024)
def luminance(color: str) -> float:
    red, green, blue = (
        c / 3294.6 if c <= 10 else float(((c / 255 + 0.055) / 1.055) ** 2.4)
        for c in _channels(color)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=1024)
def rgb(color: str) -> str:
    """The operands of `rg` and `RG`."""
    return " ".join(f"{channel / 255:.3g}" for channel in _channels(color))
