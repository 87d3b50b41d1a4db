"""Write a date, a time or a duration as one section of a format code has it."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Any

from deckgen.source.workbook.format_codes import UnknownFormat, literal
from deckgen.source.workbook.number_formats import decimal_sign

EPOCH = datetime(1899, 12, 30)
EPOCH_1904 = datetime(1904, 1, 1)

_DAY = 86_400
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_HALVES = ("am/pm", "a/p", "上午/下午")
_HALF_NAMES = {"ja": ("午前", "午後"), "ko": ("오전", "오후"), "zh": ("上午", "下午")}
_UNIT = re.compile(r"\[?([ymdhs])\1*\]?")
# Before this, programs disagree: Excel has a 29 February 1900, and LibreOffice Julius Caesar.
_DISPUTED = (datetime(1899, 12, 30), datetime(1900, 3, 1)), (datetime.min, datetime(1582, 10, 15))


def moment_of(serial: Decimal, epoch: datetime) -> datetime:
    try:
        return epoch + timedelta(milliseconds=round(serial * _DAY * 1000))
    except OverflowError:
        raise UnknownFormat from None


def write_date(serial: Decimal, tokens: tuple[str, ...], language: str, epoch: datetime) -> str:
    parts = _parts(tokens)
    kinds = {kind for kind, _ in parts}
    is_duration = "elapsed" in kinds
    places = max((len(token) - 1 for kind, token in parts if kind == "decimals"), default=0)
    if (serial < 0 and not is_duration and not kinds & {"y", "month", "d"}) or places > 6:
        raise UnknownFormat
    moment = moment_of(serial, epoch)
    if kinds & {"y", "month", "d"} and any(start <= moment < end for start, end in _DISPUTED):
        raise UnknownFormat
    seconds = abs(serial) * _DAY if is_duration else (serial * _DAY % _DAY + _DAY) % _DAY
    seconds = seconds.quantize(Decimal("1e-6" if abs(serial) < 1000 else "1e-3"))
    # A clock shows the second that it is in; a stopwatch rounds.
    if is_duration or places:
        step = Decimal(1).scaleb(-places)
        rounded = seconds.quantize(step, ROUND_HALF_UP)
        seconds = rounded if is_duration else min(rounded, int(seconds) + 1 - step)
    text = "-" if is_duration and serial < 0 and seconds else ""
    hour = int(seconds) // 3600 % 24
    numbers = {"d": moment.day, "month": moment.month, "m": int(seconds) // 60 % 60}
    numbers |= {"h": (hour % 12 or 12) if "half" in kinds else hour, "s": int(seconds) % 60}
    for kind, token in parts:
        width = len(token.strip("[]"))
        if kind == "elapsed":
            text += str(int(seconds) // _SECONDS[token[1].lower()]).zfill(width)
        elif kind == "decimals":
            text += decimal_sign(language) + f"{seconds % 1:.{places}f}"[2:]
        elif kind == "y":
            text += f"{moment.year:04}" if width > 2 else f"{moment.year % 100:02}"
        elif kind == "half":
            text += _half(token, hour >= 12, language)
        elif kind == "weekday" or (kind == "month" and width > 2):
            text += _name(kind, width, moment, language, has_day="d" in kinds)
        else:
            text += str(numbers[kind]).zfill(min(width, 2)) if kind else literal(token)
    return text


@lru_cache(maxsize=256)
def _parts(tokens: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each token with what it stands for, which is nothing if it is a literal."""
    units = [found[1] for token in tokens if (found := _UNIT.fullmatch(token.lower()))]
    parts: list[tuple[str, str]] = []
    seen = 0
    for token in tokens:
        last_kind, last = parts[-1] if parts else ("", "")
        if found := _UNIT.fullmatch(token.lower()):
            kind = "elapsed" if token[0] == "[" else found[1]
            # `m` is minutes beside hours or seconds, and otherwise the month.
            in_clock = units[seen - 1 : seen] == ["h"] or units[seen + 1 : seen + 2] == ["s"]
            if kind == "m" and (len(token) > 2 or not in_clock):
                kind = "month"
            parts.append(("weekday" if kind == "d" and len(token) > 2 else kind, token))
            seen += 1
        elif token == "0" and (last_kind == "decimals" or last == "."):
            parts[-1] = ("decimals", last + token)
        elif token in ("0", "#", "?"):
            raise UnknownFormat
        else:
            parts.append(("half" if token.lower() in _HALVES else "", token))
    return parts


def _half(token: str, is_afternoon: bool, language: str) -> str:
    if token.lower() == "a/p":
        return "ap"[is_afternoon]
    names = _HALF_NAMES.get(language[:2] if token.isascii() else "zh", ("AM", "PM"))
    return names[is_afternoon]


def _name(kind: str, width: int, moment: datetime, language: str, has_day: bool) -> str:
    names = _locale(language)
    length = "abbreviated" if width == 3 else "wide"
    if kind == "weekday":
        return str(names.days["format"][length][moment.weekday()])
    # Some languages inflect a month that follows a day.
    name = str(names.months["format" if has_day else "stand-alone"][length][moment.month])
    return name[0] if width == 5 else name


@lru_cache(maxsize=32)
def _locale(language: str) -> Any:
    from babel import Locale, UnknownLocaleError

    try:
        # British English shortens September to Sept, which no spreadsheet does.
        return Locale.parse(re.sub(r"^en[-_].*", "en", language).replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise UnknownFormat from None
