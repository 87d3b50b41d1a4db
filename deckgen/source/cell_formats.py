"""A workbook stores 0.25 where its author sees 25%. Cards print what the author sees."""

import calendar
import re
import unicodedata
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import groupby
from typing import Any

from deckgen.diagnostics import Diagnostic
from deckgen.source.cells import Cell, CellPlace

_DECIMAL_COMMA = re.compile(
    r"(af|az|be|bg|bs|ca|cs|da|de|el|es|et|eu|fi|fr|gl|hr|hu|id|is|it|kk|lt|lv|mk|nb|nl|nn|no|pl"
    r"|pt|ro|ru|sk|sl|sq|sr|sv|tr|uk|vi)\b(?![-_](ch|mx|us)\b)",
    re.IGNORECASE,
)
_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_NUMBER_PART = re.compile(rf"{_LITERAL}|General|[#0?][#0?,. /]*[#0?](?:E\+0+)?|.", re.IGNORECASE)
_DATE_PART = re.compile(rf"{_LITERAL}|AM/PM|y+|m+|d+|h+|s+|.", re.IGNORECASE)
# Dates in these formats are shown as the reader's computer prefers, which the file does not say.
_LOCAL_DATE = re.compile(r"^mm-dd-yy$|^m/d/yy h:mm$|\[\$-(F800|x-sysdate)\]", re.IGNORECASE)
_WIDE_ENOUGH = Context(prec=700, rounding=ROUND_HALF_UP)


def show_runs(value: str | list[Any]) -> str:
    """Text, with markup for the parts that are bold, italic, raised or lowered."""
    runs = [(_marks(run), str(run)) for run in ([value] if isinstance(value, str) else value)]
    # A style that the whole cell has is the sheet's look, and not emphasis.
    is_plain = len({marks for marks, words in runs if words.strip()}) < 2
    text = ""
    for marks, group in groupby(runs, key=lambda run: run[0]):
        words = "".join(words for _, words in group)
        if marks in ("*", "***") and text[-1:].isalnum() and words[:1].strip():
            marks = marks[1:]  # Markup cannot start italics inside a word.
        if marks and not is_plain:
            stretch = r"\S+" if marks in "^~" else r"\S(?:.*\S)?"
            words = re.sub(stretch, rf"{marks}\g<0>{marks}", words)
        text += words
    # Line breaks pasted from other programs, which XML cannot hold as they are.
    return unicodedata.normalize("NFC", re.sub(r"(_x000D_|\r)\n?|_x000B_", "\n", text))


def _marks(run: Any) -> str:
    font = getattr(run, "font", None)
    if font is None:
        return ""
    shift = {"superscript": "^", "subscript": "~"}.get(font.vertAlign)
    return shift or "**" * bool(font.b) + "*" * bool(font.i)


def show_number(value: Any, code: str, language: str, place: CellPlace) -> Cell:
    # Spreadsheets keep 15 digits, which hides the error in 0.1 + 0.2.
    number = Decimal(f"{value:.15g}")
    sections = code.replace("@", "General").split(";")
    has_own_sign = number < 0 and len(sections) > 1
    parts = _NUMBER_PART.findall(sections[1 if has_own_sign else 0])
    size = abs(number) * (100 if "%" in parts else 1)
    patterns = [part for part in parts if part[0] in "#0?" or part.lower() == "general"]
    if len(patterns) != 1 or re.search(r"\[[<>=]|[#0],+(?![#0,])", code):
        cell = _doubtful(f"{number:f}", "a number in a format that deckgen does not know", place)
    else:
        figures = _figures(size, patterns[0])
        if _DECIMAL_COMMA.match(language):
            figures = figures.translate({ord("."): ",", ord(","): "\u00a0"})
        text = "".join(figures if part == patterns[0] else _literal(part) for part in parts)
        cell = Cell(("-" if number < 0 and not has_own_sign else "") + text.strip(), place)
    cell.digits = f"{number:f}"
    return cell


def _figures(size: Decimal, pattern: str) -> str:
    if pattern.lower() == "general":
        return f"{size.normalize():f}" if not size or 1e-9 < size < 1e15 else f"{size:E}"
    if "/" in pattern:
        fraction = Fraction(size).limit_denominator(10 ** len(pattern.split("/")[1][:9]) - 1)
        whole, rest = divmod(fraction, 1) if " " in pattern else (0, fraction)
        return " ".join(str(part) for part in (whole, rest) if part) or "0"
    mantissa, _, exponent = pattern.upper().partition("E")
    before, _, after = mantissa.partition(".")
    if exponent:
        return f"{float(size):.{len(after)}E}"
    rounded = _WIDE_ENOUGH.quantize(size, Decimal(10) ** -len(after))
    units, _, decimals = format(rounded, ",f" if "," in before else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return units.zfill(before.count("0")) + (f".{decimals}" if decimals else "")


def _literal(part: str) -> str:
    if part[0] == "[":
        return part[2:-1].split("-")[0] if part.startswith("[$") else ""
    return "" if part[0] in "_*" else part.removeprefix("\\").strip('"')


def show_date(value: Any, code: str, language: str, place: CellPlace) -> Cell:
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        clock = f"{minutes // 60}:{minutes % 60:02}"
        return Cell(clock + (f":{seconds:02}" if "s" in code else ""), place)
    if isinstance(value, time):
        value = datetime.combine(date(1900, 1, 1), value)
    elif not isinstance(value, datetime):
        value = datetime.combine(value, time())
    has_names = re.search("mmm|ddd", code, re.IGNORECASE) and not language.startswith("en")
    if has_names or code == "General" or _LOCAL_DATE.search(code):
        written = value.isoformat(" ", "minutes").removesuffix(" 00:00")
        return _doubtful(written, "a date, whose wording the workbook does not record", place)
    parts = _DATE_PART.findall(code.split(";")[0])
    units = [part[0].lower() for part in parts if part[0].lower() in "ymdhs"]
    text, seen = "", 0
    for part in parts:
        if part[0].lower() in "ymdhs":
            # `m` is minutes beside hours or seconds, and otherwise the month.
            in_clock = units[seen - 1 : seen] == ["h"] or units[seen + 1 : seen + 2] == ["s"]
            text += _date_part(value, part.lower(), in_clock, "AM/PM" in code.upper())
            seen += 1
        elif part.upper() == "AM/PM":
            text += "AM" if value.hour < 12 else "PM"
        else:
            text += _literal(part)
    # This is what Excel makes of a typed 1/2 or MARCH1.
    if code in ("d-mmm", "mmm-yy"):
        return _doubtful(text, "a date, perhaps made by the spreadsheet from what was typed", place)
    return Cell(text, place)


def _date_part(value: datetime, part: str, in_clock: bool, twelve_hours: bool) -> str:
    unit, width = part[0], len(part)
    if unit == "y":
        return str(value.year) if width > 2 else f"{value.year % 100:02}"
    if width > 2 and unit in "md":
        name = calendar.month_name[value.month] if unit == "m" else f"{value:%A}"
        return name[:3] if width == 3 else name
    numbers = {
        "d": value.day,
        "m": value.minute if in_clock else value.month,
        "h": (value.hour % 12 or 12) if twelve_hours else value.hour,
        "s": value.second,
    }
    return str(numbers[unit]).zfill(width)


def _doubtful(text: str, what: str, place: CellPlace) -> Cell:
    cell = Cell(text, place)
    mend = "to print something else, format the cell as Text and type it again."
    message = f"this is {what}, so it is read as {text}"
    cell.doubt = Diagnostic("warning", "cell", message, place, mend)
    return cell
