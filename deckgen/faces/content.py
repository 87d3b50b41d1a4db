"""What one face has to show, in one language, whatever its layout."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from deckgen.deck.model import Card, Face, Picture
from deckgen.deck.wording import Wording
from deckgen.messages import Message
from deckgen.source.values import Text

AUTHORED = ("title", "subtitle", "text", "flavor", "label", "corner", "corner_unit")
TEXTS = (*AUTHORED, "number", "players", "pile", "table")
CONDITIONS = ("image", "symbol", "rows", "landscape", "square", "low ink", "mono")

# Kinds with no symbol take these in turn, so that colour is never all that tells them apart.
_SHAPES = (
    *("circle", "square", "triangle", "star", "diamond", "hexagon", "heart", "moon"),
    *("drop", "cloud", "shield", "flag", "bell", "crown-simple", "leaf", "club"),
)


class Words(NamedTuple):
    """Markup, and the message that it came from unless it was generated."""

    markup: str
    message: Message | None = None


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
    # The texts that an author wrote for this face, and would miss.
    authored: frozenset[str] = field(default=frozenset(), compare=False)

    @cached_property
    def texts(self) -> dict[str, Words]:
        return {name: words for name, words in self.words if words.markup.strip()}

    @cached_property
    def has(self) -> frozenset[str]:
        present = {"image": self.image, "symbol": self.symbol, "rows": self.tables or self.rows}
        return self.flags.union(self.texts, (name for name in present if present[name]))


def face_content(wording: Wording, card: Card, face: Face) -> Content:
    said = wording.face(card, face)
    sources: dict[str, Message | None] = {name: getattr(face, name) for name in AUTHORED}
    authored = frozenset(name for name in AUTHORED if sources[name] and getattr(said, name))
    if face is card.front and card.kind and not face.subtitle:
        sources["subtitle"] = card.kind.title
    words = [(name, Words(getattr(said, name), sources[name])) for name in AUTHORED]
    if face is not card.front:
        # A back shows no fields, which would give its card away.
        return Content(face.color, tuple(words), face.symbol, face.image, authored=authored)
    for name in wording.deck.fields:
        value = wording.fact(card.id, name) if name in card.facts or name in card.texts else None
        if value is not None and card.facts.get(name) is not False and name not in TEXTS:
            words.append((name, Words(str(value), card.texts.get(name))))
    return Content(
        color=face.color,
        words=tuple(words),
        symbol=_symbol(wording, card),
        image=face.image,
        numbers=tuple((name, fact) for name, fact in card.facts.items() if isinstance(fact, int)),
        flags=frozenset([f"kind {card.kind.id}"] if card.kind else []),
        tables=_tables(wording, card),
        authored=authored,
    )


def _symbol(wording: Wording, card: Card) -> Text | None:
    if card.front.symbol or not card.kind:
        return card.front.symbol
    kinds = wording.deck.kinds.values()
    taken = {kind.symbol for kind in kinds}
    free = [shape for shape in _SHAPES if shape not in taken] or _SHAPES
    turn = [kind for kind in kinds if not kind.symbol or kind is card.kind].index(card.kind)
    return Text(free[turn % len(free)], card.place)


def _tables(wording: Wording, card: Card) -> tuple[Content, ...]:
    return tuple(
        Content(
            color=card.front.color,
            words=(("title", Words(wording.say(each.title), each.title)),),
            rows=tuple(_row(wording, *row) for row in rows),
        )
        for each in wording.deck.fields.values()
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
