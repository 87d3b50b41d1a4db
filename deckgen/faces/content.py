"""What one face has to show, in one language, whatever its layout."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from deckgen.deck.model import Card, Face, Panel, Picture
from deckgen.deck.wording import LabelledRow, Wording
from deckgen.messages import Message
from deckgen.rules.sentences.voice import Outline, flatten
from deckgen.source.values import Text

AUTHORED = ("title", "subtitle", "text", "flavor", "label", "corner", "corner_unit")
TEXTS = (*AUTHORED, "number", "players", "pile", "table")
# A name with a space in it cannot be that of a deck's own field.
LABELLED, QR, BACK, LITTLE_ROOM = "labelled rows", "qr code", "back side", "little room"
PANELS = "panels"
CONDITIONS = (
    *("image", "symbol", "rows", "landscape", "square", "low ink", "mono"),
    *(LABELLED, QR, BACK, LITTLE_ROOM),
    *(PANELS, "marked"),
    *("running text", "short formulas", "several lines", "long values", "short labels"),
)
_BACK_FLAGS = frozenset([BACK])

# Kinds with no symbol take these in turn, so that colour is never all that tells them apart.
_SHAPES = (
    *("circle", "square", "triangle", "star", "diamond", "hexagon", "heart", "moon"),
    *("drop", "cloud", "shield", "flag", "bell", "crown-simple", "leaf", "club"),
)


class Words(NamedTuple):
    """Markup, and the message that it came from unless it was generated."""

    markup: str
    message: Message | None = None
    # Generated steps that lie inside one another: the same lines, each with its depth.
    steps: tuple[tuple[int, str], ...] = ()
    # The same in the second language of a bilingual card.
    second: "Words | None" = None


@dataclass(frozen=True)
class Content:
    """Faces with equal content look the same. A table and each of its rows are content too."""

    color: str
    words: tuple[tuple[str, Words], ...] = ()
    symbol: Text | None = None
    image: Picture | None = None
    numbers: tuple[tuple[str, int], ...] = ()
    # Conditions that hold beyond what the other attributes show.
    flags: frozenset[str] = frozenset()
    tables: tuple["Content", ...] = ()
    rows: tuple["Content", ...] = ()
    # Labelled rows, each with its field's name. A row has a `label` and a `text`.
    labelled: tuple[tuple[str, "Content"], ...] = ()
    qr: Text | None = None
    # Like areas, each with its name. A panel may have a `title`, a `label` and a picture.
    panels: tuple[tuple[str, "Content"], ...] = ()
    # One emoji that stands in for a picture.
    emoji: str | None = None
    # The texts that an author wrote for this face, and would miss.
    authored: frozenset[str] = field(default=frozenset(), compare=False)

    @cached_property
    def texts(self) -> dict[str, Words]:
        return {name: words for name, words in self.words if words.markup.strip()}

    @cached_property
    def has(self) -> frozenset[str]:
        present = {
            "image": self.image or self.emoji,
            "symbol": self.symbol,
            "rows": self.tables or self.rows,
            LABELLED: self.labelled,
            QR: self.qr,
            PANELS: self.panels,
        }
        return _shared(self.flags.union(self.texts, (name for name in present if present[name])))


@lru_cache(maxsize=256)
def _shared(names: frozenset[str]) -> frozenset[str]:
    """One copy of a set that thousands of cards may have."""
    return names


def face_content(wording: Wording, card: Card, face: Face) -> Content:
    said = wording.face(card, face)
    sources: dict[str, Message | None] = {name: getattr(face, name) for name in AUTHORED}
    authored = frozenset(name for name in AUTHORED if sources[name] and getattr(said, name))
    if face is card.front and card.kind and not face.subtitle:
        sources["subtitle"] = card.kind.title
    texts = ((name, getattr(said, name)) for name in AUTHORED)
    words = {name: Words(markup, sources[name]) for name, markup in texts if markup}
    rows = tuple((row.field, _labelled(face, row)) for row in wording.labelled_rows(card, face))
    if face is not card.front:
        # A back shows only the fields that are printed there: others would give its card away.
        return Content(
            color=face.color,
            words=tuple((words | _field_words(wording, card, face.rows)).items()),
            symbol=face.symbol,
            image=face.image,
            flags=_BACK_FLAGS,
            labelled=rows,
            qr=face.qr,
            authored=authored,
        )
    if said.text and face.text is None:
        steps = tuple(_steps(wording.rules_of(card)))
        if any(depth > 1 for depth, _ in steps):
            words["text"] = Words(said.text, None, steps)
    fields = [name for name in wording.deck.fields if name not in card.back.rows]
    facts = ((name, card.facts.get(name)) for name in fields)
    return Content(
        color=face.color,
        words=tuple((words | _field_words(wording, card, fields)).items()),
        symbol=_symbol(wording, card),
        image=face.image,
        numbers=tuple((name, fact) for name, fact in facts if isinstance(fact, int)),
        flags=frozenset([f"kind {card.kind.id}"] if card.kind else []),
        tables=_tables(wording, card, [name for name in fields if name not in face.rows]),
        labelled=rows,
        panels=tuple((each.name, _panel(wording, card, each)) for each in face.panels),
        qr=face.qr,
        authored=authored,
    )


def _panel(wording: Wording, card: Card, panel: Panel) -> Content:
    texts = {"title": panel.title, "label": panel.label}
    words = tuple((name, Words(wording.say(m, card), m)) for name, m in texts.items() if m)
    flags = frozenset(["marked"] if panel.marked else [])
    return Content(card.front.color, words, image=panel.image, emoji=panel.emoji, flags=flags)


def _field_words(wording: Wording, card: Card, names: Iterable[str]) -> dict[str, Words]:
    words = {}
    for name in names:
        value = wording.fact(card.id, name) if name in card.facts or name in card.texts else None
        if value is not None and card.facts.get(name) is not False and name not in TEXTS:
            words[name] = Words(str(value), card.texts.get(name))
    return words


def _labelled(face: Face, row: LabelledRow) -> Content:
    label, value = Words(row.label, row.label_message), Words(row.value, row.value_message)
    return Content(face.color, (("label", label), ("text", value)))


def _steps(outline: Outline, depth: int = 0) -> Iterator[tuple[int, str]]:
    for item in outline:
        yield depth, next(flatten([replace(item, children=())]))
        yield from _steps(item.children, depth + 1)


def _symbol(wording: Wording, card: Card) -> Text | None:
    if card.front.symbol or not card.kind:
        return card.front.symbol
    kinds = wording.deck.kinds.values()
    taken = {kind.symbol for kind in kinds}
    free = [shape for shape in _SHAPES if shape not in taken] or _SHAPES
    turn = [kind for kind in kinds if not kind.symbol or kind is card.kind].index(card.kind)
    return Text(free[turn % len(free)], card.place)


def _tables(wording: Wording, card: Card, fields: list[str]) -> tuple[Content, ...]:
    return tuple(
        Content(
            color=card.front.color,
            words=(("title", Words(wording.say(each.title), each.title)),),
            rows=tuple(_row(wording, *row) for row in rows),
        )
        for each in (wording.deck.fields[name] for name in fields)
        if (rows := wording.rows(card, each))
    )


def _row(wording: Wording, card: Card, number: int) -> Content:
    front = card.front
    corner = wording.say(front.corner, card) if wording.has_corner(card, front) else ""
    words = {
        "title": Words(wording.title(card), front.title),
        "corner": Words(corner, front.corner),
        "number": Words(str(number)),
    }
    return Content(front.color, tuple(words.items()), _symbol(wording, card), front.image)
