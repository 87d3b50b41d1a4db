import json
from collections import Counter
from decimal import Decimal

import pytest

from tests.source.libreoffice_formats import ANSWERS, cases, table
from tests.source.reading import read
from tests.source.workbooks import rewritten, saved, workbook


def verdict(code, cell, answer):
    ours, theirs = "".join(cell.split()), "".join(answer.split())
    if cell.doubt:
        return "warn"
    if ours == theirs:
        return "agree"
    if theirs == "#FMT" or code == "[ss].00":
        return "LibreOffice fails"
    figures = [text.removeprefix("No.").removesuffix("cm") for text in (ours, theirs)]
    if ours.lower() == theirs.lower() or Decimal(figures[0]) == Decimal(figures[1]):
        return "same, spelt otherwise"
    return f"{code}: {cell} is not {answer}"


def test_formats_agree_with_libreoffice_or_warn(tmp_path):
    answers = json.loads(ANSWERS.read_text("utf-8"))
    sheet, _ = read(tmp_path, saved(table()), "t.xlsx")
    verdicts = Counter(
        verdict(code, cell, answer)
        for row, (code, _) in zip(sheet.rows, cases(), strict=True)
        for cell, answer in zip(row.cells.values(), answers[code], strict=True)
    )
    assert verdicts == {
        "agree": 2036,
        "warn": 627,
        "LibreOffice fails": 45,
        "same, spelt otherwise": 18,
    }


@pytest.mark.parametrize(
    ("number", "language", "shown", "is_doubtful"),
    [
        (31, "ja", "2025年1月2日", False),
        (58, "zh-CN", "1月2日", False),
        (31, "ko", "2025년 01월 02일", False),
        (57, "ja", "2025-01-02", True),
        (31, "en", "2025-01-02", True),
    ],
)
def test_built_in_east_asian_dates(tmp_path, number, language, shown, is_doubtful):
    book = workbook([45659])
    book.active["A1"].number_format = "0%"
    change = b'numFmtId="9"', b'numFmtId="%d"' % number
    data = rewritten(saved(book), lambda xml: xml.replace(*change), "xl/styles.xml")
    cell = read(tmp_path, data, "t.xlsx", language=language)[0].rows[0].cells[1]
    assert (cell, bool(cell.doubt)) == (shown, is_doubtful)


def test_months_are_in_the_decks_language_unless_the_format_names_one(tmp_path):
    book = workbook([45355, 45355])
    book.active["A1"].number_format = "d mmmm"
    book.active["B1"].number_format = "[$-409]d mmmm"
    row = read(tmp_path, saved(book), "t.xlsx", language="fr")[0].rows[0]
    assert list(row.cells.values()) == ["4 mars", "4 March"]
