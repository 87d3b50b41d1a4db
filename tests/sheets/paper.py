"""Read PDFs as paper: render them, find the cards, turn sheets over.

Positions are millimetres right and up from the centre of a page. Nothing here uses deckgen's own
geometry.
"""

from dataclasses import dataclass
from math import cos, radians, sin

import numpy as np
import pypdfium2

from tests.sheets.kits import DOT_REACH, DOTS, dot_color

POINTS_PER_MM = 72 / 25.4


def texts(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


class Page:
    def __init__(self, page, pixels_per_mm):
        bitmap = page.render(scale=pixels_per_mm / POINTS_PER_MM, rev_byteorder=True)
        self.pixels = bitmap.to_numpy()[..., :3].copy()
        self.size = np.array(page.get_size()) / POINTS_PER_MM
        self._pixel = self.size / self.pixels.shape[1::-1] * (1, -1)
        self._corner = self.size / 2 * (-1, 1)

    def position(self, column, row):
        return self._corner + (np.array([column, row]) + 0.5) * self._pixel

    def pixel(self, position):
        column, row = ((position - self._corner) / self._pixel).astype(int)
        return column, row

    def color(self, position):
        column, row = self.pixel(np.array(position))
        return tuple(int(part) for part in self.pixels[row, column])

    def clear_border(self):
        """The least distance from any ink to the paper's edge."""
        rows, columns = np.nonzero(self.pixels.min(axis=2) < 250)
        extremes = [
            self.position(columns.min(), rows.min()),
            self.position(columns.max(), rows.max()),
        ]
        return (self.size / 2 - np.abs(extremes)).min()

    def faces(self, side):
        """For each dotted card's number, its centre and the direction of its top."""
        rows, columns = np.nonzero(self.pixels[..., 2] == 0)
        red, green = self.pixels[rows, columns, :2].T
        found = {}
        for number in np.unique(red[green == dot_color(0, side, "centre")[1]]):
            spots = [(red == number) & (green == dot_color(0, side, dot)[1]) for dot in DOTS]
            centre, up, right = (self.position(columns[s].mean(), rows[s].mean()) for s in spots)
            up, right = (up - centre) / DOT_REACH, (right - centre) / DOT_REACH
            assert np.allclose(right, (up[1], -up[0]), atol=0.06), "mirrored or stretched"
            assert abs(np.linalg.norm(up) - 1) < 0.04, "scaled"
            found[int(number)] = centre, up
        return found


def pages(pdf, pixels_per_mm=3):
    with pypdfium2.PdfDocument(pdf) as document:
        return [Page(page, pixels_per_mm) for page in document]


@dataclass(frozen=True)
class Printer:
    """Turns the sheet about one edge, then prints the back askew and out of place."""

    flip: str
    drift: tuple[float, float] = (0, 0)
    skew_degrees: float = 0

    def turned(self, vector):
        return vector * ((-1, 1) if self.flip == "long" else (1, -1))

    def behind(self, position):
        """The point of the back page that is printed behind this point of the front page."""
        x, y = self.turned(position) - self.drift
        angle = -radians(self.skew_degrees)
        return np.array([x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)])

    def errors(self, fronts, backs):
        """For each card, how far its back is from its front. Fails for a wrong or upturned back."""
        errors = {}
        for front_page, back_page in zip(fronts, backs, strict=True):
            front_faces, back_faces = front_page.faces("front"), back_page.faces("back")
            assert front_faces.keys() == back_faces.keys()
            for number, (centre, up) in front_faces.items():
                assert number not in errors
                assert np.allclose(self.turned(up), back_faces[number][1], atol=0.08), "upturned"
                errors[number] = np.linalg.norm(back_faces[number][0] - self.behind(centre))
        return errors

    def duplex_errors(self, pdf):
        sides = pages(pdf)
        return self.errors(sides[::2], sides[1::2])


def assert_aligned(errors, count, within=0.2):
    assert sorted(errors) == list(range(1, count + 1))
    assert max(errors.values()) < within
