"""Numbers and colours as a PDF content stream spells them."""

from functools import cache, lru_cache

from deckgen.pdf.colors import fractions, parse_color


@lru_cache(maxsize=1024)
def number(value: float) -> str:
    text = f"{value:.3f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def numbers(*values: float) -> str:
    return " ".join(map(number, values))


@cache
def fill_color(color: str) -> str:
    """The operator that fills with `#rgb`, `#rrggbb` or a CSS colour name."""
    code = parse_color(color)
    if code is None:
        raise ValueError(f"{color!r} is not a colour: write it like #1a2b3c.")
    return numbers(*fractions(code)) + " rg"


def utf16_hex(text: str) -> str:
    return text.encode("utf-16-be").hex()
