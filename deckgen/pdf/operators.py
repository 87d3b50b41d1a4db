"""Numbers and colours as a PDF content stream spells them."""

import re
from functools import cache, lru_cache


@lru_cache(maxsize=1024)
def number(value: float) -> str:
    text = f"{value:.3f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def numbers(*values: float) -> str:
    return " ".join(map(number, values))


@cache
def fill_color(color: str) -> str:
    """The operator that fills with `#rgb`, `#rrggbb` or a CSS colour name."""
    if re.fullmatch("#[0-9a-fA-F]{3}", color):
        color = "#" + "".join(digit * 2 for digit in color[1:])
    if re.fullmatch("#[0-9a-fA-F]{6}", color):
        return numbers(*(channel / 255 for channel in bytes.fromhex(color[1:]))) + " rg"

    from reportlab.lib.colors import getAllNamedColors

    named = getAllNamedColors().get(color.lower())
    if named is None:
        raise ValueError(f"{color!r} is not a colour: write it like #1a2b3c.")
    return numbers(*named.rgb()) + " rg"


def utf16_hex(text: str) -> str:
    return text.encode("utf-16-be").hex()
