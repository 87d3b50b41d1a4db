import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.diagnostics import DeckError, Problems, SourceFile
from deckgen.source.cells import column_letters
from deckgen.source.delimited import quoted_rows
from deckgen.source.table import read_table
from tests.deck.support import assert_says, write


def rows(folder, content, name="t.csv"):
    (sheet,) = read_table(write(folder, content, name), Problems())
    return sheet.rows


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.lists(st.text("ab ,;\t\"\n'é", max_size=6), min_size=1, max_size=4), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_reads_whatever_the_csv_module_writes(table, separator, quoting):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(table)
    file = SourceFile(Path("t.csv"), stream.getvalue())
    read = {(r.number, n): c for r in quoted_rows(file, separator) for n, c in r.cells.items()}
    written = {(y, x): c for y, row in enumerate(table, 1) for x, c in enumerate(row, 1)}
    assert read == {place: cell for place, cell in written.items() if cell.strip()}


def test_a_cell_knows_both_its_line_and_its_row(tmp_path):
    place = rows(tmp_path, 'a,b\n"x\ny",z\n\nlast,cell')[-1].cells[2].place
    assert (place.line, place.column, place.address) == (5, 6, "row 4, column B")


@pytest.mark.parametrize("separator", ",;\t|")
def test_the_separator_is_found_without_knowing_the_headings(tmp_path, separator):
    lines = ["Key_Value", 'a_"1,5; 2"', 'b_"x, y, z"']
    found = rows(tmp_path, "\n".join(lines).replace("_", separator))
    assert [list(row.cells.values()) for row in found[1:]] == [["a", "1,5; 2"], ["b", "x, y, z"]]


def test_quotes_that_nobody_escaped_are_kept(tmp_path):
    found = rows(tmp_path, 'a\tb\tc\n"To be" or not\t5" disk\t="007"\n', "t.tsv")
    assert list(found[1].cells.values()) == ['"To be" or not', '5" disk', "007"]


def test_an_unclosed_quote_swallows_nothing(tmp_path):
    with pytest.raises(DeckError) as raised:
        rows(tmp_path, 'a,b\nx,"open\ny,z\nq,"fine"\n')
    assert_says(raised.value.diagnostics, "2:3 the quote that opens … (row 2, column B)")


def test_an_old_mac_file_is_read_as_mac_roman(tmp_path):
    assert rows(tmp_path, "a\rété\r".encode("mac-roman"))[1].cells[1] == "été"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("t.XLSB", b"", "binary Excel workbook … Save As"),
        ("t.xls", b"<html><table>", "a web page … save it as"),
        ("t.apkg", b"", "Anki package … Notes in Plain Text"),
        ("t.numbers", b"", "Numbers … Export To"),
        ("t.xlsx", b"\xd0\xcf\x11\xe0", "password"),
        ("t.xlsx", b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_other_formats_get_a_plain_message(tmp_path, name, content, expected):
    with pytest.raises(DeckError) as raised:
        rows(tmp_path, content, name)
    assert_says(raised.value.diagnostics, f"1:1 … {expected}")


def test_columns_are_lettered_as_in_a_spreadsheet():
    assert [column_letters(n) for n in (1, 26, 27, 52, 703)] == ["A", "Z", "AA", "AZ", "AAA"]
