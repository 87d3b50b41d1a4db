import re
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart
from openpyxl.formatting.rule import Rule
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat

from deckgen.diagnostics import Problems
from deckgen.source.table import read_table
from deckgen.typeset.markup import plain_text
from tests.deck.support import assert_says, write
from tests.source.workbooks import rewritten, saved, workbook


def read(folder, data, language="en"):
    problems = Problems()
    row = read_table(write(folder, data, "t.xlsx"), problems, language)[0].rows[0]
    return row.read(1, problems), problems.diagnostics


def formatted(value, code):
    book = workbook([value])
    book.active["A1"].number_format = code
    return saved(book)


MOON = datetime(1969, 7, 20, 20, 17)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (2.0, "General", "2"),
        (0, "General", "0"),
        ("a_x000D_\nb_x000B_c", "General", "a\nb\nc"),
        (1200, "@", "1200"),
        (0.1 + 0.2, "General", "0.3"),
        (6.022e23, "General", "6.022E+23"),
        (True, "General", "TRUE"),
        (0.25, "0%", "25%"),
        (2.5, "0", "3"),
        (-1234.5, "#,##0.00", "-1,234.50"),
        (-5, "0;(0)", "(5)"),
        (7, "000", "007"),
        (3.5, '"$"#,##0.00_)', "$3.50"),
        (3.5, "0.0\\ [$€-40C]", "3.5 €"),
        (1.75, "# ?/?", "1 3/4"),
        (12345, "0.00E+00", "1.23E+04"),
        (MOON, "d mmmm yyyy", "20 July 1969"),
        (MOON, "dd/mm/yy hh:mm", "20/07/69 20:17"),
        (MOON, "dddd h:mm AM/PM", "Sunday 8:17 PM"),
        (time(1, 30), "h:mm", "1:30"),
        (timedelta(hours=26, minutes=5), "[h]:mm:ss", "26:05:00"),
    ],
)
def test_a_cell_reads_as_its_author_sees_it(tmp_path, value, code, shown):
    assert read(tmp_path, formatted(value, code)) == (shown, ())


def test_the_language_picks_the_decimal_sign(tmp_path):
    assert read(tmp_path, formatted(2.5, "General"), "de")[0] == "2,5"
    assert read(tmp_path, formatted(2.5, "General"), "es-MX")[0] == "2.5"


@pytest.mark.parametrize(
    ("value", "code", "expected"),
    [
        (date(2024, 1, 2), "mm-dd-yy", "a date … read as 2024-01-02"),
        (date(2024, 1, 2), "d-mmm", "perhaps made by the spreadsheet … 2-Jan"),
        (5, "[DBNum1][$-804]General", "a format that deckgen does not know … read as 5"),
        ("#DIV/0!", "General", "shows the error #DIV/0!"),
        ("=1+1", "General", "formula has not been worked out"),
    ],
)
def test_a_doubtful_cell_is_reported(tmp_path, value, code, expected):
    assert_says(read(tmp_path, formatted(value, code))[1], f"1:1 … {expected} … (row 1, column A)")


def test_a_formula_reads_as_its_result(tmp_path):
    def computed(xml):
        return (
            xml.replace(b"<v></v>", b"<v>2</v>")
            .replace(b"<v />", b"<v>2</v>")
            .replace(b"<v/>", b"<v>2</v>")
        )

    assert read(tmp_path, rewritten(saved(workbook(["=1+1"])), computed)) == ("2", ())


def test_styled_words_become_markup(tmp_path):
    def run(text, **font):
        return TextBlock(InlineFont(**font), text)

    text = CellRichText(
        *("H", run("2", vertAlign="subscript"), "O and Ca", run("2+", vertAlign="superscript")),
        *(run(" in bold ", b=True), "or ", run("E. coli", i=True), " un", run("do", i=True)),
    )
    cell, _ = read(tmp_path, saved(workbook([text])))
    assert cell == "H~2~O and Ca^2+^ **in bold** or *E. coli* undo"
    assert plain_text(cell) == str(text)


def test_a_vast_but_empty_sheet_costs_nothing(tmp_path):
    far = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    merged = b'<mergeCells><mergeCell ref="B1:XFD1048575"/></mergeCells>'
    data = rewritten(saved(workbook(["a"])), lambda xml: xml.replace(b"</sheetData>", far + merged))
    assert read(tmp_path, data) == ("a", ())


def test_a_chart_sheet_is_passed_over(tmp_path):
    book = workbook(["a"])
    book.active.print_area = "A1:A1"
    book.create_chartsheet("Chart", 0).add_chart(BarChart())
    assert read(tmp_path, saved(book)) == ("a", ())


def test_embedded_pictures_are_not_dropped_in_silence(tmp_path):
    data = rewritten(saved(workbook(["a"])), lambda _: b"picture", "xl/media/image1.png")
    assert_says(read(tmp_path, data)[1], "1:1 a picture in this workbook is in no cell")


def test_a_zero_that_only_stands_in_for_a_result_is_named(tmp_path):
    def zeroed(xml):
        return re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", xml)

    data = rewritten(saved(workbook(["=1+1"])), zeroed)
    assert_says(read(tmp_path, data)[1], "1:1 this formula's saved result is 0")


def test_a_conditional_number_format_is_named(tmp_path):
    book = workbook([0.5])
    style = DifferentialStyle(numFmt=NumberFormat(9, "0%"))
    book.active.conditional_formatting.add("A1:A9", Rule("expression", formula=["1"], dxf=style))
    assert_says(read(tmp_path, saved(book))[1], "1:1 conditional formatting changes")
