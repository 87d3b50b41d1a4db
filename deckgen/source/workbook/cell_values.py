"""A stored value and its format code become the cell that the owner sees, or a doubtful one."""

import re
from datetime import datetime
from decimal import Decimal

from deckgen.diagnostics import Diagnostic
from deckgen.source.cells import Cell, CellPlace
from deckgen.source.workbook.date_formats import EPOCH, moment_of, write_date
from deckgen.source.workbook.format_codes import (
    UnknownFormat,
    choose_section,
    sections_of,
    show_text,
)
from deckgen.source.workbook.number_formats import is_rounding_disputed, write_number

# Dates in these formats are shown as the reader's computer prefers, which the file does not say.
_LOCAL_DATE, _LOCAL_DATE_AND_TIME = "mm-dd-yy", "m/d/yy h:mm"
_EAST_ASIAN_DATES = {*range(27, 32), *range(34, 37), *range(50, 59)}
_THAI_DATES = {71, 72, 73, 74, 77, 81}
# Formats that a file names only by number. Those with a currency sign are always spelt out.
_BUILT_IN = {
    **dict(enumerate(["General", "0", "0.00", "#,##0", "#,##0.00"])),
    **dict(enumerate(['"$"#,##0;("$"#,##0)'] * 2 + ['"$"#,##0.00;("$"#,##0.00)'] * 2, 5)),
    **dict(enumerate(["0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", _LOCAL_DATE], 9)),
    **dict(enumerate(["d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM"], 15)),
    **dict(enumerate(["h:mm", "h:mm:ss", _LOCAL_DATE_AND_TIME], 20)),
    **dict(enumerate(["#,##0;(#,##0)"] * 2 + ["#,##0.00;(#,##0.00)"] * 2, 37)),
    **dict(enumerate(['#,##0;(#,##0);"-"', '"$" #,##0;"$" (#,##0);"$" -'], 41)),
    **dict(enumerate(['#,##0.00;(#,##0.00);"-"', '"$" #,##0.00;"$" (#,##0.00);"$" -'], 43)),
    **dict(enumerate(["mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0", "@"], 45)),
    **dict(enumerate(["0", "0.00", "#,##0", "#,##0.00"], 59)),
    **dict(enumerate(["0%", "0.00%", "# ?/?", "# ??/??"], 67)),
    **{32: "h:mm", 33: "h:mm:ss", 75: "h:mm", 76: "h:mm:ss"},
    **dict(enumerate(["mm:ss", "[h]:mm:ss", "mm:ss.0"], 78)),
    **dict.fromkeys(_EAST_ASIAN_DATES | _THAI_DATES, _LOCAL_DATE),
}
_EAST_ASIAN = {
    "ja": {31: "yyyy年m月d日", 32: "h時mm分", 33: "h時mm分ss秒", 30: "m/d/yy"}
    | dict.fromkeys((34, 52, 55), "yyyy年m月")
    | dict.fromkeys((35, 53, 56), "m月d日"),
    "zh": {31: "yyyy年m月d日", 32: "h时mm分", 33: "h时mm分ss秒", 30: "m-d-yy"}
    | dict.fromkeys((27, 36, 50, 52, 57), "yyyy年m月")
    | dict.fromkeys((28, 29, 51, 53, 54, 58), "m月d日")
    | {34: "上午/下午h时mm分", 55: "上午/下午h时mm分"}
    | {35: "上午/下午h时mm分ss秒", 56: "上午/下午h时mm分ss秒"},
    "ko": {31: "yyyy년 mm월 dd일", 32: "h시 mm분", 33: "h시 mm분 ss초"}
    | dict.fromkeys((34, 35, 52, 53, 55, 56), "yyyy-mm-dd"),
}
_RETYPE = "to print something else, format the cell as Text and type it again."


def built_in_format(number: int, language: str) -> str:
    """The same number stands for different formats in Japan, China and Korea."""
    is_traditional = re.search("(?i)hant|tw|hk|mo", language[2:])
    local = {} if is_traditional else _EAST_ASIAN.get(language[:2].lower(), {})
    return local.get(number) or _BUILT_IN.get(number, "General")


def number_cell(
    value: float, code: str, language: str, place: CellPlace, epoch: datetime = EPOCH
) -> Cell:
    # Spreadsheets keep 15 digits, which hides the error in 0.1 + 0.2.
    number = Decimal(f"{value:.15g}")
    if not number.is_finite():
        return error_cell("#NUM!", place)
    try:
        section, has_minus = choose_section(code, number)
        if section.is_date:
            serial = number if has_minus else abs(number)
            if section.language == "system" or code in (_LOCAL_DATE, _LOCAL_DATE_AND_TIME):
                what = "a date, whose wording the workbook does not record"
                return _plain_date(serial, epoch, what, place)
            text = write_date(serial, section.tokens, section.language or language, epoch)
            # This is what Excel makes of a typed 1/2 or MARCH1.
            if code.replace("\\", "") in ("d-mmm", "mmm-yy"):
                what = "a date, perhaps made by the spreadsheet from what was typed"
                return _doubtful(text, what, place)
            has_short_names = {"mmm", "ddd"} & {token.lower() for token in section.tokens}
            if has_short_names and not (section.language or language).startswith("en"):
                return _doubtful(text, "a date, which programs shorten in different ways", place)
            return _tidy(text, place)
        text, is_zero = write_number(abs(number), section.tokens, section.language or language)
        has_minus = has_minus and not is_zero and bool(text.strip())
        cell = _tidy("-" * has_minus + text.strip(), place)
        if is_rounding_disputed(abs(number), section.tokens):
            cell = _doubtful(cell, f"{number:f}, which programs round in different ways", place)
    except UnknownFormat:
        if sections_of(code)[0].is_date and -600_000 < number < 2_900_000:
            return _plain_date(number, epoch, "a date that deckgen cannot word as shown", place)
        cell = _doubtful(f"{number:f}", "a number in a format that deckgen does not know", place)
    cell.digits = f"{number:f}"
    return cell if cell else _hidden(cell, cell.digits)


def text_cell(text: str, code: str, place: CellPlace) -> Cell:
    cell = Cell(show_text(text, code) if text.strip() else text, place)
    return _hidden(cell, text) if text.strip() and not cell else cell


def boolean_cell(value: bool, code: str, place: CellPlace) -> Cell:
    word = str(value).upper()
    if code == "General" or word in code.upper():
        return Cell(word, place)
    return _doubtful(word, "a yes or no in a format that is meant for numbers", place)


def error_cell(error: str, place: CellPlace) -> Cell:
    cell = Cell(error, place)
    message = f"this cell shows the error {error}"
    cell.doubt = Diagnostic("error", "cell", message, place, "correct its formula.")
    return cell


def uncomputed_cell(place: CellPlace) -> Cell:
    cell = Cell("", place)
    mend = "open the workbook in a spreadsheet program, and save it again."
    cell.doubt = Diagnostic("error", "cell", "this formula has not been worked out", place, mend)
    return cell


def _tidy(text: str, place: CellPlace) -> Cell:
    """Spaces that line a column up have no use on a card."""
    return Cell(re.sub("  +", " ", text).strip(), place)


def _hidden(cell: Cell, value: str) -> Cell:
    message = f"this cell's format hides its value, `{value[:40]}`, so it is not printed"
    mend = "to print it, give the cell the format General."
    cell.doubt = Diagnostic("warning", "cell", message, cell.place, mend)
    return cell


def _plain_date(serial: Decimal, epoch: datetime, what: str, place: CellPlace) -> Cell:
    moment = moment_of(serial, epoch)
    written = moment.isoformat(" ", "seconds" if moment.second else "minutes")
    text = written[11:] if 0 <= serial < 1 else written.removesuffix(" 00:00")
    return _doubtful(text, what, place)


def _doubtful(text: str, what: str, place: CellPlace) -> Cell:
    cell = Cell(text, place)
    message = f"this is {what}, so it is read as {text}"
    cell.doubt = Diagnostic("warning", "cell", message, place, _RETYPE)
    return cell
