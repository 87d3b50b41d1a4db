"""Read a column of numbers or dates as the column means them, so that they can be put in order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from deckgen.deck.games.dates import is_backwards, read_dates
from deckgen.deck.games.rows import Side
from deckgen.diagnostics import Problems

_LONGEST = 60
_ROUGHLY = re.compile(
    r"^(?:[~≈<>≤≥]|(?:ca?|approx|env|aprox)\.|(?:c|circa|about|around|over|under|up to|vers|hacia"
    r"|environ|um|حوالي|نحو) |c(?=\d))\s*"
)
_FIGURE = re.compile(
    r"(?P<before>[^\d+-]*?)\s*(?P<sign>[+-]?)(?P<money>[$£€¥]?)\s*"
    r"(?:(?:(?P<whole>\d+) )?(?P<above>\d+)/(?P<below>0*[1-9]\d*)"
    r"|(?P<clock>\d+(?::[0-5]\d){1,2}(?:[.,]\d+)?)"
    r"|(?P<digits>\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\.\d+))"
    r"(?:(?:e| ?[×x*·] ?10\^\{?)(?P<power>[+-]?\d{1,2})[}^]?)?"
    r"(?P<range> ?(?:-|to ) ?\d[\d.,]*)?\+?"
    r"\s*(?P<after>(?:[^\d]|(?<=[^\W\d]|\^)\d)*)"
)
_SCALES = {
    3: "thousand|mil|mille|tausend|ألف|آلاف",
    6: "millions?|millon(?:es)?|millón|millionen|mio|mya|مليون|ملايين",
    9: "billions?|bn|milliards?|milliarden?|mil millones|bya|مليار",
    12: "trillions?",
}
_SHORT_SCALES = ("k", "m", "b")
_SUPERSCRIPTS = re.compile("(?<=10)[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR_FRACTION = re.compile("(?<=\\d)(?=[¼-¾⅐-⅞])")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
# Either mark may stand before thousands here, or before decimals.
_UNCLEAR = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_EXACT = re.compile(r"[-−+$£€¥*.]*[\d\\¼-¾⅐-⅞]")
# A range, a time or a ratio, or a least amount.
_INEXACT = re.compile(r"\d ?(?:-|to |:|\+)")
_POINT_LANGUAGES = ("en", "ar", "he", "hi", "ja", "ko", "th", "zh")


@dataclass(frozen=True)
class _Written:
    """A figure, but for the meaning of any point or comma in its `digits`."""

    digits: str
    factor: Fraction
    unit: str

    def value(self, decimal_mark: str) -> Fraction:
        marks = re.findall("[.,]", self.digits)
        is_clear = marks and not _UNCLEAR.fullmatch(self.digits)
        mark = _decimal_mark(self.digits) if is_clear else decimal_mark
        kept = "".join(c for c in self.digits if c.isdecimal() or c == mark)
        return Fraction(kept.replace(",", ".")) * self.factor


def read_figures(
    sides: Sequence[Side],
    language: str,
    problems: Problems,
    others: Sequence[Side] = (),
    is_time: bool = False,
) -> list[Fraction | None]:
    """Values that sort as the cells do, with None for each that is no figure.

    `others` are the table's other figures, whose points and commas may show what these mean.
    With `is_time`, a figure that counts backwards, as in years ago, is the earlier for being large.
    """
    texts = [_plain(side.text or "") for side in sides]
    heading = _plain(sides[0].heading or "") if sides and is_time else ""
    if (dates := read_dates(texts, heading, sides, problems)) is not None:
        return dates
    written = [_read(text) for text in texts]
    _check_units(sides, written, problems)
    mark = _column_mark(sides, written, others, language, problems)
    signs = (-1 if is_time and is_backwards(f"{text} | {heading}") else 1 for text in texts)
    pairs = zip(written, signs, strict=True)
    return [each.value(mark) * sign if each else None for each, sign in pairs]


def amount(markup: str, language: str) -> tuple[Fraction, str] | None:
    """The value and unit of a cell that is one exact figure, and has no words before it."""
    text = _plain(markup) if _EXACT.match(markup) else ""
    if not (written := _read(text)) or _INEXACT.search(text) or is_backwards(text):
        return None
    return written.value(_usual_mark(language)), written.unit.removesuffix("%")


def _usual_mark(language: str) -> str:
    return "." if language.partition("-")[0] in _POINT_LANGUAGES else ","


def _plain(markup: str) -> str:
    """In small letters and plain digits, without emphasis, maths or a word such as `about`."""
    text = _SUPERSCRIPTS.sub(r"^\g<0>", markup[: 2 * _LONGEST].strip())
    text = unicodedata.normalize("NFKC", _VULGAR_FRACTION.sub(" ", text)).casefold()
    text = re.sub(r"^\$(.+)\$$|^\\\((.+)\\\)$|^\*+(.+?)\*+$", r"\1\2\3", text)
    text = _LATEX_FRACTION.sub(r" \1/\2", text).replace("\\times", "×").replace("\\", "")
    text = text.translate(str.maketrans("−–—⁄’٫٬", "---/'.,", "\u200e\u200f"))
    text = "".join(str(unicodedata.decimal(c, c)) for c in text)
    return _ROUGHLY.sub("", " ".join(text.split()))


def _read(text: str) -> _Written | None:
    found = _FIGURE.fullmatch(text) if len(text) <= _LONGEST else None
    if not found:
        return None
    before, unit = found["before"], found["after"]
    # A name with a number in it, such as `Apollo 11` or `B12`, is no figure.
    is_joined = before[-1:].isalpha() and text[len(before)].isdecimal()
    if (len(before) > 3 or is_joined) and not is_backwards(before):
        return None
    factor = Fraction(-1 if found["sign"] == "-" else 1) * Fraction(10) ** int(found["power"] or 0)
    for power, words in reversed(_SCALES.items()):
        if scale := re.match(rf"(?:{words})\b\.?", unit):
            factor, unit = factor * 10**power, unit[scale.end() :]
            break
    digits = found["digits"] or "1"
    if found["above"]:
        factor *= int(found["whole"] or 0) + Fraction(int(found["above"]), int(found["below"]))
    elif found["clock"]:
        parts = reversed(found["clock"].replace(",", ".").split(":"))
        factor *= sum(Fraction(part) * 60**n for n, part in enumerate(parts))
    elif not _is_grouped_well(digits):
        return None
    if unit.strip() == "%":
        factor, unit = factor / 100, "%"
    unit = "" if is_backwards(text) else f"{before}{found['money']}{unit}".strip(" .?")
    return _Written(digits, factor, unit)


def _is_grouped_well(digits: str) -> bool:
    whole = digits.rpartition(mark)[0] if (mark := _decimal_mark(digits)) in digits else digits
    return bool(re.fullmatch(r"\d*|\d{1,3}([., '])(?:\d{2,3}\1)*\d{3}", whole))


def _decimal_mark(digits: str) -> str:
    """The mark that stands before decimals in the habit that these digits follow."""
    marks: list[str] = re.findall("[.,]", digits)
    if len(marks) > 1 and len(set(marks)) == 1:
        return "," if marks[0] == "." else "."
    return marks[-1] if marks else "."


def _shown_marks(written: Sequence[_Written | None]) -> set[str]:
    figures = (each.digits for each in written if each and re.search("[.,]", each.digits))
    return {_decimal_mark(digits) for digits in figures if not _UNCLEAR.fullmatch(digits)}


def _column_mark(
    sides: Sequence[Side],
    written: Sequence[_Written | None],
    others: Sequence[Side],
    language: str,
    problems: Problems,
) -> str:
    """The decimal mark for figures such as `1,250`. A guess that matters is questioned."""
    pairs = zip(sides, written, strict=True)
    unclear = [(side, each) for side, each in pairs if each and _UNCLEAR.fullmatch(each.digits)]
    if not unclear:
        return "."
    side, first = unclear[0]
    typed = first.digits[-4]
    if side.cell and side.cell.digits:  # A workbook knows.
        is_decimal = abs(float(side.cell.digits)) < 1000
        return typed if is_decimal else ",."[typed == ","]
    marks = _shown_marks(written) or _shown_marks([_read(_plain(s.text or "")) for s in others])
    if len(marks) == 1:
        return marks.pop()
    usual = _usual_mark(language)
    figures = [each for each in written if each]
    orders = [sorted(figures, key=lambda each: each.value(mark)) for mark in ".,"]
    if orders[0] != orders[1] and (marks or (usual, typed) != (".", ",")):
        taken = "decimals" if typed == usual else "thousands"
        message = f"{side.quoted} may have thousands or decimals, and was read as having {taken}"
        mend = f"write `{first.digits.replace(typed, '')}` for thousands, or add a 0 for decimals."
        problems.warn("guess", message, side.place, mend)
    return usual


def _check_units(
    sides: Sequence[Side], written: Sequence[_Written | None], problems: Problems
) -> None:
    def singular(unit: str) -> str:
        return unit.removesuffix("s") if len(unit) > 3 else unit

    # Percentages are numbers like any other, and a bare number has the unit of its column.
    pairs = zip(sides, written, strict=True)
    units = [(side, each.unit) for side, each in pairs if each and each.unit not in ("", "%")]
    if not units or 2 * sum(each is not None for each in written) <= len(written):
        return
    usual = Counter(singular(unit) for _, unit in units).most_common(1)[0][0]
    example = next(side for side, unit in units if singular(unit) == usual)
    if usual in _SHORT_SCALES and any(each and not each.unit for each in written):
        message = f"the letter in {example.quoted} was read as a unit, and not as a multiple"
        mend = "write the number in full, or give every figure its unit."
        problems.warn("guess", message, example.place, mend)
    for side, unit in units:
        if singular(unit) != usual:
            message = f"{side.quoted} has another unit than {example.quoted}, so they cannot be "
            mend = "give the whole column in one unit."
            problems.error("mixed-units", f"{message}compared", side.place, mend)
