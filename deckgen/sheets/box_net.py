"""The flat pattern of a tuck box, and how many boxes a set of cards needs."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from math import ceil, cos, pi, sin

from deckgen.deck.model import CardSet
from deckgen.diagnostics import Problems
from deckgen.sheets.grid import Rect, Size
from deckgen.sheets.marks import Line
from deckgen.sheets.options import PAPERS_MM, PrintOptions
from deckgen.sheets.paper import paper_name

CLEARANCE = 2.0  # In each direction, for hand-cut cards and the thickness of the folds.
LEAST_DEPTH = 7.0  # Anything thinner is hard to fold, and has no room for a title.
GLUE_TAB = 9.0
NOTE_ROOM = 12.0

Point = tuple[float, float]


@dataclass(frozen=True)
class Net:
    """From the left: glue tab, back, side, front, side. The lid and its tuck hinge on the back.

    The origin is the bottom left of the whole pattern.
    """

    width: float
    height: float
    depth: float

    @classmethod
    def holding(cls, cards: int, card: Size, thickness: float) -> "Net":
        depth = max(cards * thickness + CLEARANCE, LEAST_DEPTH)
        return cls(min(card) + CLEARANCE, max(card) + CLEARANCE, depth)

    @property
    def size(self) -> Size:
        return self.sides[1].right, self.tuck.top

    @property
    def floor(self) -> float:
        """Of each bottom flap. A deep box's two overlap in the middle only, to save paper."""
        return min(self.depth, self.depth / 2 + 7)

    @property
    def back(self) -> Rect:
        return Rect.at(GLUE_TAB, self.floor, self.width, self.height)

    @property
    def front(self) -> Rect:
        return Rect.at(self.back.right + self.depth, self.floor, self.width, self.height)

    @property
    def sides(self) -> list[Rect]:
        lefts = self.back.right, self.front.right
        return [Rect.at(left, self.floor, self.depth, self.height) for left in lefts]

    @property
    def lid(self) -> Rect:
        return Rect.at(GLUE_TAB, self.back.top, self.width, self.depth)

    @property
    def tuck(self) -> Rect:
        return Rect.at(GLUE_TAB, self.lid.top, self.width, min(15, self.height / 2))

    @property
    def glued(self) -> tuple[Rect, Rect]:
        """The tab, and the part of the back's bottom flap that the front's will cover."""
        reach = min(GLUE_TAB, self.depth - 1)
        tab = Rect(GLUE_TAB - reach, self.floor + 3, GLUE_TAB, self.back.top - 3)
        return tab, Rect.at(GLUE_TAB, 0, self.width, 2 * self.floor - self.depth)

    @property
    def notch(self) -> float:
        """The radius of the thumb notch, which the tuck must cover."""
        return min(7, self.width / 6)

    def outline(self) -> list[Point]:
        """The one cut, clockwise from the glue tab."""
        back, front, (near, far), tab = self.back, self.front, self.sides, self.glued[0]
        ear = min(14, self.width / 2 - 1, self.tuck.top - back.top)
        low_ear = min(ear, self.floor)
        notch = [
            (front.centre[0] - self.notch * cos(a), front.top - self.notch * sin(a))
            for a in (pi * step / 16 for step in range(17))
        ]
        return [
            *((back.left, back.bottom), (tab.left, tab.bottom), (tab.left, tab.top)),
            (back.left, back.top),
            *_flap(back.left, back.right, self.lid.top, self.tuck.height),
            *_flap(near.left, near.right, near.top, ear),
            *notch,
            *_flap(far.left, far.right, far.top, ear),
            *_flap(far.right, far.left, far.bottom, -low_ear),
            *((front.right, 0), (front.left, 0)),
            *_flap(near.right, near.left, near.bottom, -low_ear),
            *((back.right, 0), (back.left, 0)),
        ]

    def folds(self) -> list[Line]:
        back, front, far = self.back, self.front, self.sides[1]
        uprights = back.left, back.right, front.left, front.right
        return [
            *((x, back.bottom, x, back.top) for x in uprights),
            (back.left, back.bottom, far.right, back.bottom),
            (back.left, back.top, front.left, back.top),
            (far.left, far.top, far.right, far.top),
            (back.left, self.lid.top, back.right, self.lid.top),
        ]


def _flap(start: float, end: float, base: float, reach: float) -> list[Point]:
    """It tapers, so that it slides in without catching."""
    taper = max(-3, min(3, (end - start) / 4))
    return [(start, base), (start + taper, base + reach), (end - taper, base + reach), (end, base)]


@dataclass(frozen=True)
class Boxes:
    """One table's boxes for a set: the same net for each of `counts` cards, a sheet each."""

    card_set: CardSet
    options: PrintOptions
    net: Net
    counts: tuple[int, ...]
    sideways: bool


def page_room(options: PrintOptions, sideways: bool) -> Rect:
    """For the net, with the page turned if it is sideways. A note goes underneath."""
    paper = options.paper_mm[::-1] if sideways else options.paper_mm
    page = Rect(0, 0, *paper).grown(-options.margin_mm - 0.5)
    return page._replace(bottom=page.bottom + NOTE_ROOM)


def plan_boxes(card_set: CardSet, options: PrintOptions, problems: Problems) -> Boxes | None:
    """As few boxes as fit on a sheet each. Warns, and returns None, if not even a thin one fits."""
    most = _capacity(card_set, options)
    if not most:
        _report_misfit(card_set, options, problems)
        return None
    boxes = ceil(card_set.count / most)
    fewest, spare = divmod(card_set.count, boxes)
    counts = tuple(fewest + (box < spare) for box in range(boxes))
    net = Net.holding(counts[0], card_set.size_mm, options.thickness_mm)
    return Boxes(card_set, options, net, counts, sideways=not _fits(net, options, False))


def _fits(net: Net, options: PrintOptions, sideways: bool) -> bool:
    room = page_room(options, sideways)
    return net.size[0] <= room.width and net.size[1] <= room.height


def _capacity(card_set: CardSet, options: PrintOptions) -> int:
    def too_many(cards: int) -> bool:
        net = Net.holding(cards, card_set.size_mm, options.thickness_mm)
        return not (_fits(net, options, False) or _fits(net, options, True))

    return bisect_left(range(1, card_set.count + 1), True, key=too_many)


def _report_misfit(card_set: CardSet, options: PrintOptions, problems: Problems) -> None:
    papers = [paper for paper in PAPERS_MM if _capacity(card_set, replace(options, paper=paper))]
    message = (
        f"a box for the set `{card_set.id}` does not fit on {paper_name(options.paper)} paper, "
        "so it has none"
    )
    mend = f"print with `--paper {papers[0]}`, or use" if papers else "use"
    problems.warn("box-too-big", message, card_set.place, f"{mend} an envelope for these cards.")
