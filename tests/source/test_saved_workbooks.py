"""`saved/` holds one workbook as XlsxWriter wrote it, and as LibreOffice saved it again."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl.chart import BarChart
from openpyxl.drawing.image import Image as FloatingPicture
from openpyxl.styles import Font
from PIL import Image

from deckgen.diagnostics import DeckError, Problems
from deckgen.source.table import read_table
from tests.deck.support import assert_says, write
from tests.source.reading import read, texts
from tests.source.workbooks import rewritten, saved, workbook

SAVED = Path(__file__).with_name("saved")
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def opened(cell):
    return Image.open(BytesIO(cell.picture.data)).convert("RGB")


@pytest.mark.parametrize("name", ["animals.xlsx", "in-cell.xlsx", "animals.ods", "animals.xls"])
def test_every_format_reads_alike(name):
    problems = Problems()
    sheet, old = read_table(SAVED / name, problems)
    assert [[cell for cell in row if cell] for row in texts(sheet)] == [
        ["Tier", "Wert", "Foto", "Notiz"],
        ["🦦 H~2~O and *Lutra*", "3/4", "secret"],
        ["two\nlines", "lundi 4 mars 2024"],
        ["sum", "2.50 kg"],
        ["both", "TRUE"],
        ["both", "01:43.6"],
    ]
    assert sheet.rows[3].cells[2].digits == "2.5"
    assert [row.number for row in sheet.rows if row.is_styled] == [1]
    assert [row.number for row in sheet.rows if row.hidden] == [6]
    assert (sheet.hidden_columns, sheet.hidden, old.hidden) == ({4}, False, True)
    if name.endswith(".xls"):
        assert_says(problems.diagnostics, "1:1 the pictures in an old .xls … Save As")
    else:
        colours = [opened(row.cells[3]).getpixel((1, 1)) for row in sheet.rows[1:4]]
        assert (colours, problems.diagnostics) == ([RED, GREEN, BLUE], ())


def with_pictures(*cells):
    book = workbook([], ["Name", "Picture"], ["a"], ["b"])
    for cell in cells:
        image, stream = Image.new("RGB", (100, 100), RED), BytesIO()
        image.paste(BLUE, (50, 0, 100, 100))
        image.save(stream, "PNG")
        book.active.add_image(FloatingPicture(stream), cell)
    return book


@pytest.mark.parametrize(
    ("cells", "expected"),
    [(["B3", "B3"], "3:2 this cell has several"), (["B3", "A1"], "1:1 … on no card's row")],
)
def test_a_picture_that_has_no_place_is_named(tmp_path, cells, expected):
    sheet, said = read(tmp_path, saved(with_pictures(*cells)), "t.xlsx")
    assert [row.number for row in sheet.rows if any(c.picture for c in row.cells.values())] == [3]
    assert_says(said, expected)


def test_a_chart_is_named(tmp_path):
    book = with_pictures()
    book.active.add_chart(BarChart(), "D4")
    assert_says(read(tmp_path, saved(book), "t.xlsx")[1], "4:4 a chart, shape")


def test_what_was_cropped_away_does_not_print(tmp_path):
    def crop(xml):
        return xml.replace(b"<a:stretch", b'<a:srcRect l="50000" xmlns:a="a"/><a:stretch')

    data = rewritten(saved(with_pictures("B3")), crop, "xl/drawings/drawing1.xml")
    assert opened(read(tmp_path, data, "t.xlsx")[0].rows[1].cells[2]).getcolors() == [(5000, BLUE)]


def test_a_bold_column_is_no_heading_but_a_frozen_row_is(tmp_path):
    book = workbook(["a", "b"], ["c"], ["e", "f"])
    for cell in book.active["A"]:
        cell.font = Font(bold=True)
    assert not any(row.is_styled for row in read(tmp_path, saved(book), "t.xlsx")[0].rows)
    book.active.freeze_panes = "A2"
    assert read(tmp_path, saved(book), "t.xlsx")[0].rows[0].is_styled


def ods(rows):
    content = f"<d><body><spreadsheet><table>{rows}</table></spreadsheet></body></d>".encode()
    return rewritten((SAVED / "animals.ods").read_bytes(), lambda _: content, "content.xml")


def test_empty_repeats_cost_nothing_and_full_ones_are_refused(tmp_path):
    vast = '<table-row number-rows-repeated="999999999"><table-cell number-columns-repeated="9999">'
    word = '<table-row><table-cell number-columns-repeated="2"><p>a</p></table-cell></table-row>'
    end = "</table-cell></table-row>"
    assert texts(read(tmp_path, ods(word + vast + end), "t.ods")[0]) == [["a", "a"]]
    with pytest.raises(DeckError, match="300,000 cells"):
        read(tmp_path, ods(f"{vast}<p>a</p>{end}"), "t.ods")


def test_a_plain_csv_loads_no_workbook_library(tmp_path):
    script = (
        "import sys, pathlib, deckgen.source.table as t;"
        "t.read_table(pathlib.Path(sys.argv[1]), t.Problems(), html=None);"
        "assert not {'babel', 'openpyxl', 'xlrd', 'PIL'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", script, write(tmp_path, "a,b\n", "t.csv")]
    subprocess.run(command, check=True, cwd=SAVED.parents[2])
