"""Write planned sheets as a PDF."""

from functools import lru_cache
from typing import BinaryIO

from deckgen.faces.faces import Drawing, Faces
from deckgen.pdf.colors import BLACK, WHITE
from deckgen.pdf.units import MM
from deckgen.sheets.captions import Captions, set_title
from deckgen.sheets.grid import CardSlot, Grid
from deckgen.sheets.lettering import Lettering
from deckgen.sheets.marks import arrowheads, corner_crosses, corner_ticks, crop_marks, fold_line
from deckgen.sheets.options import Flip
from deckgen.sheets.page_canvas import GREY, PageCanvas
from deckgen.sheets.plan import PrintedSheet, SheetFile

# For each angle: its cosine and sine, and the corner of the trim at which the face's origin lies.
_TURNS = {
    0: (1, 0, "left", "bottom"),
    90: (0, 1, "right", "bottom"),
    180: (-1, 0, "right", "top"),
    270: (0, -1, "left", "top"),
}


def write_sheets(file: SheetFile, faces: Faces, stream: BinaryIO) -> None:
    """Raises DeckError if the margin's words cannot be set."""
    title = set_title(file.card_set, faces.wording)
    pen = PageCanvas(stream, file.grid.paper, Lettering.of_deck(faces), title)
    captions = Captions(file, title, pen)
    for sheet, side in file.pages:
        if side == "front":
            _draw_fronts(pen, file, sheet, faces)
        else:
            _draw_corrected_backs(pen, file, sheet, faces)
        captions.draw(sheet, side)
        pen.canvas.showPage()
    pen.save("none" if file.options.manual else file.setting)


def _draw_fronts(pen: PageCanvas, file: SheetFile, sheet: PrintedSheet, faces: Faces) -> None:
    grid, count = file.grid, len(sheet.copies)
    for (card, table), placing in zip(sheet.copies, _placings(grid, count, None), strict=True):
        _draw_face(pen, faces.front(card, show_pile=file.flip == "none"), placing, table)
    if grid.fold:
        _draw_backs(pen, grid, grid.fold, sheet, faces)
    pen.once(("marks", count), lambda: _draw_marks(pen, grid, count))


def _draw_corrected_backs(
    pen: PageCanvas, file: SheetFile, sheet: PrintedSheet, faces: Faces
) -> None:
    """Backs have no crop marks: they drift, so cards are cut from the front."""
    x, y = file.grid.block.centre
    correction = file.correction
    with pen.moved(x + correction.x_mm, y + correction.y_mm, correction.skew_degrees):
        pen.canvas.translate(-x * MM, -y * MM)
        _draw_backs(pen, file.grid, "short" if file.flip == "short" else "long", sheet, faces)


def _draw_backs(pen: PageCanvas, grid: Grid, flip: Flip, sheet: PrintedSheet, faces: Faces) -> None:
    placings = _placings(grid, len(sheet.copies), flip)
    for (card, _), placing in zip(sheet.copies, placings, strict=True):
        _draw_face(pen, faces.back(card), placing, None)


def _draw_face(pen: PageCanvas, face: Drawing, placing: str, table: int | None) -> None:
    pen.canvas.addLiteral(placing)
    face.draw(pen.canvas, table=table)
    pen.canvas.addLiteral("Q")


def _draw_marks(pen: PageCanvas, grid: Grid, count: int) -> None:
    pen.lines(corner_crosses(grid, count), width=0.12, color=GREY)
    marks = crop_marks(grid) + corner_ticks(grid)
    pen.lines(marks, width=0.85, color=WHITE)  # So that they show on a dark card or its bleed.
    pen.lines(marks, width=0.25)
    for arrowhead in arrowheads(grid):
        pen.polygon(arrowhead, BLACK, None)
    if grid.fold:
        pen.lines([fold_line(grid)], width=0.25, color=GREY, dash=2)


@lru_cache(maxsize=16)
def _placings(grid: Grid, count: int, flip: Flip | None) -> list[str]:
    """For each front, or with a flip each back, the operators that clip to it and move there."""
    slots = grid.slots(count)
    return [_placing(slot.turned_over(grid.paper, flip) if flip else slot) for slot in slots]


def _placing(slot: CardSlot) -> str:
    cosine, sine, x_edge, y_edge = _TURNS[slot.angle]
    clip = _points(slot.clip.left, slot.clip.bottom, slot.clip.width, slot.clip.height)
    origin = _points(getattr(slot.trim, x_edge), getattr(slot.trim, y_edge))
    return f"q {clip} re W n {cosine} {sine} {-sine} {cosine} {origin} cm"


def _points(*lengths: float) -> str:
    return " ".join(f"{length * MM:.3f}" for length in lengths)
