"""Years, eras, centuries and days of the calendar, as numbers that sort in order of time."""

import re
from collections.abc import Sequence
from fractions import Fraction

from deckgen.deck.games.rows import Side
from deckgen.deck.spreadsheet.headings import folded
from deckgen.diagnostics import Problems

_NO_LETTER = r"(?<![^\W\d])(?:{})(?![^\W\d])\.?"
_BEFORE = re.compile(
    _NO_LETTER.format(
        r"b\.? ?c(?:\.? ?e)?|a\.? ?(?:de )?c|a\.? ?e\.? ?c|av(?:ant|\.)? ?j\.?[- ]?c|v\.? ?chr"
        r"|ق\.? ?م|قبل الميلاد|до н\.? ?э"
    )
)
_AFTER = re.compile(
    _NO_LETTER.format(
        r"a\.? ?d|c\.? ?e|d\.? ?(?:de )?c|ap(?:rès|r?\.)? ?j\.?[- ]?c|n\.? ?chr|ميلادي|н\.? ?э"
    )
)
_AGO = re.compile(_NO_LETTER.format("ago|[mb]ya|bp|hace|il y a|vor|منذ|قبل"))
# In English, Spanish, French, German and Arabic. The start of a name will do for it.
_MONTHS = (
    "january enero janvier januar يناير",
    "february febrero fevrier februar فبراير",
    "march marzo mars marz مارس",
    "april abril avril ابريل",
    "may mayo mai مايو",
    "june junio juin juni يونيو",
    "july julio juillet juli يوليو",
    "august agosto aout اغسطس",
    "september septiembre septembre سبتمبر",
    "october octubre octobre oktober اكتوبر",
    "november noviembre novembre نوفمبر",
    "december diciembre decembre dezember ديسمبر",
)
_DIGITS_DATE = re.compile(r"(\d{1,2})([/.-])(\d{1,2})\2(\d{4})")
_ISO_DATE = re.compile(r"(\d{4})([/.-])(\d\d?)\2(\d\d?)")
_CENTURY = re.compile(r"(?:the )?(\d\d?)(?:st|nd|rd|th|e|ème|\.)? (?:century|siècle|jahrhundert)")
_YEAR = re.compile(
    r"(-?\d{1,3}(?:[,. ]\d{3})+|-?\d{1,9})(?:'?s| ?م)?(?: ?(?:-|/|to ) ?\d{1,4})?\??"
)
_DAY_AND_YEAR = re.compile(r"(?:(\d\d?)(?:st|nd|rd|th|er|\.)?(?:-\d\d?)?,? )?(\d{1,4})")

_Date = tuple[int, int, int]


def is_backwards(text: str) -> bool:
    """Whether it counts back from now or from year 1, so that more is earlier."""
    return bool(_AGO.search(text) or _BEFORE.search(text))


def read_dates(
    texts: Sequence[str], heading: str, sides: Sequence[Side], problems: Problems
) -> list[Fraction | None] | None:
    """None, unless some cell is more of a date than a bare number is."""
    if not any(map(_is_a_date, texts)):
        return None
    is_day_first = _is_day_first(texts, sides, problems)
    dates = [_date(text, heading, is_day_first) for text in texts]
    return [date and date[0] + Fraction(date[1] * 32 + date[2], 13 * 32) for date in dates]


def _is_a_date(text: str) -> bool:
    if _BEFORE.search(text) or _AFTER.search(text) or _month(text):
        return _date(text, "", True) is not None
    forms = (_DIGITS_DATE, _ISO_DATE, _CENTURY)
    return any(form.fullmatch(text) for form in forms) or bool(re.fullmatch(r"\d{3}0'?s", text))


def _month(text: str) -> tuple[int, str] | None:
    """Its number, and the rest of the text."""
    # `Ago` is short for a Spanish month too, but then a year follows it.
    for word in reversed(re.findall(r"[^\W\d]{3,}\.?", text.removesuffix(" ago"))):
        for number, names in enumerate(_MONTHS, 1):
            if f" {folded(word)}" in f" {names}":
                rest = re.sub(r"^\D+|\b(?:of|del?)\b", " ", text.replace(word, " ").lstrip())
                return number, " ".join(re.sub(r"-(?!\d)|(?<!\d)-", " ", rest).split())
    return None


def _date(text: str, heading: str, is_day_first: bool) -> _Date | None:
    is_before = _BEFORE.search(text) or (_BEFORE.search(heading) and not _AFTER.search(text))
    sign = -1 if is_before else 1
    text = " ".join(_AFTER.sub(" ", _BEFORE.sub(" ", text)).split())
    if found := _ISO_DATE.fullmatch(text):
        return _checked(sign * int(found[1]), int(found[3]), int(found[4]))
    if found := _DIGITS_DATE.fullmatch(text):
        day, month = (int(found[n]) for n in ((1, 3) if is_day_first else (3, 1)))
        return _checked(sign * int(found[4]), month, day)
    if found := _CENTURY.fullmatch(text):
        return sign * (100 * int(found[1]) - 50), 0, 0
    if found := _YEAR.fullmatch(text):
        return sign * int(re.sub("[,. ]", "", found[1])), 0, 0
    month, rest = _month(text) or (0, "")
    # In `14 July`, the number is no year.
    if (found := _DAY_AND_YEAR.fullmatch(rest)) and (found[1] or int(found[2]) > 31 or is_before):
        return _checked(sign * int(found[2]), month, int(found[1] or 0))
    return None


def _checked(year: int, month: int, day: int) -> _Date | None:
    return (year, month, day) if 1 <= month <= 12 and day <= 31 else None


def _is_day_first(texts: Sequence[str], sides: Sequence[Side], problems: Problems) -> bool:
    """As the column shows it. A guess that matters is questioned."""
    matches = (
        (side, _DIGITS_DATE.fullmatch(text)) for side, text in zip(sides, texts, strict=True)
    )
    found = [(side, int(match[1]), int(match[3])) for side, match in matches if match]
    if not found or any(first > 12 for _, first, _ in found):
        return True
    if any(second > 12 for _, _, second in found):
        return False
    orders = [sorted(texts, key=lambda t: _date(t, "", way) or (0, 0, 0)) for way in (True, False)]
    if orders[0] != orders[1]:
        side = next(side for side, first, second in found if first != second)
        message = f"{side.quoted} may have its day or its month first, and was read as day first"
        problems.warn("guess", message, side.place, "write the month's name, as in `4 July 1776`.")
    return True
