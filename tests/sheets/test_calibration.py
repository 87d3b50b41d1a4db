"""Print the test sheet on a faulty printer, read it as a teacher would, and print cards."""

import json

import numpy as np
import pypdfium2
import pytest
from click.testing import CliRunner

from deckgen.cli import main
from deckgen.diagnostics import UsageError
from deckgen.sheets.options import choose_printing
from deckgen.sheets.printers import Correction, save_printer
from tests.sheets.kits import dotted_kit
from tests.sheets.paper import POINTS_PER_MM, Printer, assert_aligned, pages


def calibrate(*arguments):
    return CliRunner().invoke(main, ["calibrate", *map(str, arguments)])


class PrintedSheet:
    def __init__(self, pdf, printer):
        self.back = pages(pdf, 10)[1]
        with pypdfium2.PdfDocument(pdf) as document:
            crosses = self._shapes(document[0], 8)
            self.boxes = self._shapes(document[1], 30)
            self.words = self._words(document[1])
        assert len(crosses) == 4
        self.holes = [printer.behind(cross) for cross in crosses]

    def flip(self):
        [box] = [b for b in self.boxes for hole in self.holes if (abs(hole - b) < 15).all()]
        return min(("Long", "Short"), key=lambda word: self._distance(word, box)).lower()

    def reading(self, letter):
        """Find the hole among the rendered lines, and pair those with the printed numbers."""
        hole = min(self.holes, key=lambda hole: self._distance(letter, hole))
        axis, (column, row) = int(letter == "B"), self.back.pixel(hole)
        centre = self.back.pixel(np.zeros(2))[axis]
        line = (self.back.pixels[:, column] if axis else self.back.pixels[row]).max(axis=1) < 140
        dark = np.flatnonzero(line[centre - 106 : centre + 106]) + centre - 106
        strokes = [run.mean() for run in np.split(dark, np.flatnonzero(np.diff(dark) > 1) + 1)]
        places = sorted(self.back.position(stroke, stroke)[axis] for stroke in strokes)
        numbers = sorted(
            (at[axis], int(word.replace("−", "-")))
            for word, at in self.words
            if word.lstrip("−").isdigit() and (abs(at - hole) < (62, 45)).all()
        )
        assert len(places) == len(numbers) == 21
        return round(2 * np.interp(hole[axis], places, [value for _, value in numbers])) / 2

    def _distance(self, start, position):
        # Gauges are drawn before the sentences and blanks that also use their letters.
        found = [at for word, at in self.words if word.startswith(start)]
        return np.linalg.norm(found[0] - position)

    def _centre(self, item):
        left, bottom, right, top = np.array(item.get_bounds()) / POINTS_PER_MM
        return np.array([left + right, bottom + top]) / 2 - self.back.size / 2

    def _shapes(self, page, side):
        def is_square(item):
            left, bottom, right, top = np.array(item.get_bounds()) / POINTS_PER_MM
            return np.allclose((right - left, top - bottom), side, atol=1)

        paths = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
        return [self._centre(item) for item in paths if is_square(item)]

    def _words(self, page):
        items = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=page.get_textpage())
        return [(item.extract().strip(), self._centre(item)) for item in items]


@pytest.mark.parametrize(
    ("paper", "printer"),
    [
        ("a4", Printer("long", (3.2, -1.9), 0.6)),
        ("letter", Printer("short", (-2.4, 3.7), -0.8)),
        ("a4", Printer("short", (7.3, 8.1), 0)),
    ],
)
def test_the_readings_cancel_the_printers_faults(tmp_path, paper, printer):
    # The teacher always asks for a long flip, and the printer does as it likes.
    assert calibrate("--paper", paper, "--out", tmp_path).exit_code == 0
    sheet = PrintedSheet((tmp_path / "calibration.pdf").read_bytes(), printer)
    assert sheet.flip() == printer.flip
    readings = ",".join(str(sheet.reading(letter)) for letter in "ABC")
    saved = calibrate("--printer", "Room 4", "--duplex", sheet.flip(), "--offset", readings)
    assert '--printer "Room 4"' in saved.stdout

    def errors(**choices):
        kit = dotted_kit(8, paper=paper, duplex=printer.flip, **choices)
        return printer.duplex_errors(kit["cards.pdf"])

    assert max(errors().values()) > 3
    assert_aligned(errors(printer="room 4"), 8, within=0.5)


def test_a_printer_keeps_one_correction_for_each_flip(printers_folder):
    for name, flip, offset in [
        ("hall", "long", "9,9"),
        ("office", "long", "5,5"),
        ("hall", "short", "-1,0.5"),
        ("Hall", "long", "1,2,3"),
    ]:
        assert calibrate("--printer", name, "--duplex", flip, "--offset", offset).exit_code == 0
    assert json.loads(calibrate("--list", "--json").stdout)["printers"] == {
        "hall": {"long": "1,2,3", "short": "-1,0.5"},
        "office": {"long": "5,5"},
    }
    assert json.loads((printers_folder / "printers.json").read_text())["format"] == 1
    assert dotted_kit(1, printer="office", duplex="short").codes == ["flip-not-measured"]
    with pytest.raises(UsageError, match="did you mean `office`"):
        choose_printing(printer="ofice")


def test_readings_need_their_flip_and_are_saved_only_under_a_name(printers_folder):
    result = calibrate("--printer", "hall", "--offset", "1,2,3")
    assert result.exit_code == 2
    assert "--duplex long" in result.stderr
    assert "Nothing was saved" in calibrate("--duplex", "long", "--offset", "1,2").stdout
    assert not printers_folder.exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": 2}', "newer deckgen"),
        ("{", "damaged"),
        ('{"format": 1, "printers": {"a": {"long": {"x_mm": "far"}}}}', "damaged"),
        ('{"format": 1, "printers": {"a": {"long": {"x_mm": NaN}}}}', "damaged"),
    ],
)
def test_a_list_that_cannot_be_read_is_never_overwritten(printers_folder, content, message):
    printers_folder.mkdir()
    (printers_folder / "printers.json").write_text(content)
    result = calibrate("--printer", "b", "--duplex", "long", "--offset", "1,1")
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert (printers_folder / "printers.json").read_text() == content


def test_a_correction_that_may_lose_an_edge_is_a_warning():
    assert dotted_kit(8, paper="letter", offset="0,9").codes == ["backs-near-edge"]
    assert dotted_kit(8, paper="letter", offset="0,9", margin=10).codes == []
    assert dotted_kit(8, paper="letter", offset="4,4").codes == []


def test_readings_by_hand_are_kept_apart_from_two_sided_ones(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKGEN_CONFIG", str(tmp_path))
    save_printer("Hall", "long", Correction(1))
    assert choose_printing(printer="Hall", manual=True).corrections == {"long": Correction(1)}
    save_printer("hall", "long", Correction(2), by_hand=True)
    assert choose_printing(printer="Hall").corrections == {"long": Correction(1)}
    assert choose_printing(printer="Hall", manual=True).corrections == {"long": Correction(2)}
