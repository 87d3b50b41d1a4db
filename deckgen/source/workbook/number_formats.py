"""Write a number as one section of a format code has it."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from deckgen.source.workbook.format_codes import UnknownFormat, literal

_DECIMAL_COMMA = re.compile(
    r"(af|az|be|bg|bs|ca|cs|da|de|el|es|et|eu|fi|fr|gl|hr|hu|id|is|it|kk|lt|lv|mk|nb|nl|nn|no|pl"
    r"|pt|ro|ru|sk|sl|sq|sr|sv|tr|uk|vi)(?![a-z])(?![-_](ch|mx|us)\b)",
    re.IGNORECASE,
)
_WIDE_ENOUGH = Context(prec=700, rounding=ROUND_HALF_UP)
# What a placeholder prints when the number has no digit for it.
_PADDING = {"0": "0", "#": "", "?": " "}
# Matched against a code's shape, which has one character for each token.
_FRACTION = re.compile(r"(?:([^#]*#[#,]*)([^#/]+)|([^#]*))(#+) */ *(9[9#]*|#+)([^#9]*)")


def decimal_sign(language: str) -> str:
    return "," if _DECIMAL_COMMA.match(language) else "."


def write_number(size: Decimal, tokens: tuple[str, ...], language: str) -> tuple[str, bool]:
    """The text of a number that is not negative, and whether it was rounded to nothing."""
    if tokens.count("%") > 1:
        raise UnknownFormat
    size *= 100 if "%" in tokens else 1
    point, shape = decimal_sign(language), "".join(map(_shape, tokens))
    if "G" in shape:
        if "#" in shape:
            raise UnknownFormat
        digits = _general(size).replace(".", point)
        return "".join(digits if _shape(t) == "G" else literal(t) for t in tokens), not size
    if "E" in shape:
        return _scientific(size, tokens, shape.index("E"), point), not size
    if re.search("# */", shape):
        return _fraction(size, tokens, shape)
    return _decimal(size, tokens, point)


def is_rounding_disputed(size: Decimal, tokens: tuple[str, ...]) -> bool:
    """Halfway between two fractions or percentages, Excel goes up where LibreOffice may not."""
    if "/" in tokens and size < 1000:
        lower = size * (1 - Decimal("1e-14"))
    elif "%" in tokens and "General" not in tokens and size < 1000:
        lower = Decimal(repr(float(size) * 100)) / 100
    else:
        return False
    return write_number(lower, tokens, "en") != write_number(size, tokens, "en")


def _shape(token: str) -> str:
    if token in _PADDING:
        return "#"
    if token in ("/", ",", ".", " "):
        return token
    named = {"general": "G", "e+": "E", "e-": "E", "\\ ": " "}.get(token.lower(), "x")
    return "9" if token.isdigit() else named


def _general(size: Decimal) -> str:
    if not size or Decimal("1e-9") <= size < 1e15:
        return f"{size.normalize():f}"
    mantissa, exponent = f"{size.normalize():E}".split("E")
    return f"{mantissa}E{int(exponent):+03}"


def _rounded(size: Decimal, places: int) -> Decimal:
    return _WIDE_ENOUGH.quantize(size, Decimal(1).scaleb(-places))


def _decimal(size: Decimal, tokens: tuple[str, ...], point: str) -> tuple[str, bool]:
    shape = "".join(map(_shape, tokens))
    if "#" not in shape:
        return "".join(map(literal, tokens)), False
    # A comma between digits groups them, and one after them divides by a thousand.
    commas = [found.span() for found in re.finditer(r"(?<=#),+|(?<=#\.),+", shape)]
    scaling = sum(end - start for start, end in commas if shape[end : end + 1] != "#")
    kept = [t for i, t in enumerate(tokens) if not any(a <= i < b for a, b in commas)]
    cut = kept.index(".") if "." in kept else len(kept)
    before, after = kept[:cut], kept[cut + 1 :]
    places = [token for token in after if token in _PADDING]
    rounded = _rounded(size.scaleb(-3 * scaling), len(places))
    units, _, decimals = f"{rounded:f}".partition(".")
    group = ("," if point == "." else "\xa0") if "#,#" in shape else ""
    decimals = decimals.rstrip("0")
    needed = max((i + 1 for i, token in enumerate(places) if token == "0"), default=0)
    digits = iter(decimals.ljust(needed, "0"))
    tail = "".join(next(digits, _PADDING[t]) if t in _PADDING else literal(t) for t in after)
    has_point = decimals or needed or "?" in places
    return _whole(units, before, group) + (point if has_point else "") + tail, not rounded


def _whole(units: str, tokens: list[str] | tuple[str, ...], group: str = "") -> str:
    """Digits fill the placeholders from the right, and the first takes all that are left."""
    slots = [index for index, token in enumerate(tokens) if token in _PADDING]
    zeros = [index for index in slots if tokens[index] == "0"]
    units = units.lstrip("0").rjust(len(slots) - slots.index(zeros[0]) if zeros else 0, "0")
    digits = [d + (group if i and i % 3 == 0 else "") for i, d in enumerate(reversed(units))]
    parts = ["" if token in _PADDING else literal(token) for token in tokens]
    for position, index in enumerate(reversed(slots)):
        taken = digits[position:] if index == slots[0] else digits[position : position + 1]
        parts[index] = "".join(reversed(taken)) or _PADDING[tokens[index]]
    return "".join(parts if slots else [*parts, *reversed(digits)])


def _scientific(size: Decimal, tokens: tuple[str, ...], at: int, point: str) -> str:
    whole, _, decimals = "".join(map(_shape, tokens[:at])).partition(".")
    step = whole.count("#")
    # Programs disagree on what `00.0E+00` means.
    if step not in (1, 3) or "," in whole or (step == 3 and "#" not in tokens):
        raise UnknownFormat
    exponent = size.adjusted() // step * step if size else 0
    if _rounded(size.scaleb(-exponent), decimals.count("#")) >= 10**step:
        exponent += step
    sign = "-" if exponent < 0 else "+" * (tokens[at][1] == "+")
    mantissa = _decimal(size.scaleb(-exponent), tokens[:at], point)[0]
    power = _whole(str(abs(exponent)), tokens[at + 1 :])
    return f"{mantissa}{tokens[at][0]}{sign}{power or 0}"


def _fraction(size: Decimal, tokens: tuple[str, ...], shape: str) -> tuple[str, bool]:
    found = _FRACTION.fullmatch(shape)
    if not found or len(found[5]) > 9:
        raise UnknownFormat
    whole, gap, opening, top, bottom, ending = (tokens[slice(*found.span(n))] for n in range(1, 7))
    if "".join(bottom).isdecimal() and bottom[0] != "0":
        denominator = int("".join(bottom))
        numerator = int(_rounded(size * denominator, 0))
        bottom = ("#",)
    elif "9" in found[5]:
        raise UnknownFormat
    else:
        nearest = Fraction(size).limit_denominator(10 ** len(bottom) - 1)
        numerator, denominator = nearest.numerator, nearest.denominator
    units, rest = divmod(numerator, denominator) if whole else (0, numerator)
    text = "".join(map(literal, opening))
    if whole:
        written = _decimal(Decimal(units), whole, ".")[0]
        text = written if numerator or "0" in whole else written.rstrip() + "0"
    if rest or not whole or "0" in top:
        text += "".join(map(literal, gap)) if units or "0" in whole else ""
        text += f"{_whole(str(rest), top).strip() or 0}/{_whole(str(denominator), bottom).strip()}"
    return text + "".join(map(literal, ending)), not numerator
