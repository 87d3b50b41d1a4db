"""What templates can call, and the Markdown that they write with it.

A deck's text never enters the Markdown. It is kept in a list, and a numbered mark stands in for it,
so nothing in it can be taken for Markdown's syntax. Boxes and pictures are marked in the same way.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from jinja2 import Undefined
from markupsafe import Markup

from deckgen.booklet.metering import CHARACTERS_PER_STEP
from deckgen.booklet.record import Record, TemplateFault
from deckgen.booklet.sandbox import Budget
from deckgen.booklet.table_plan import TablePlan, table_plan
from deckgen.booklet.words import WORDS
from deckgen.deck.cards import find_picture
from deckgen.deck.model import Card, Picture
from deckgen.deck.secrets import Secrets
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems, suggest
from deckgen.messages import OR, Message

# Unicode sets these code points aside for a program's own use.
TEXT_MARK = re.compile("\ufdd0([0-9]{1,9})\ufdd1")
BOX_MARK = re.compile("\ufdd2([0-9]{0,9})\ufdd3")
BOXES = (
    *("banner", "beside", "center", "columns", "grid", "large", "lead"),
    *("optional", "page", "panel", "plain", "small", "whole"),
)
MAX_FAN = 6
_STEPS_PER_PICTURE, _STEPS_PER_TABLE = 20, 5_000


@dataclass(frozen=True)
class BoxSpec:
    """`width` is in millimetres: that of each card in a fan, or the least of a grid's cells."""

    style: str
    color: str | None = None
    width: float = 0
    cards: tuple[Card, ...] = ()
    back: bool = False
    spread: bool = False
    # For each card in a row, the degrees by which it is turned anticlockwise.
    turns: tuple[int, ...] = ()
    table: TablePlan | None = None
    # In place of the deck's cover.
    picture: Picture | None = None


class MarkdownDraft:
    def __init__(self, wording: Wording, budget: Budget) -> None:
        self.texts: list[str] = []
        self.boxes: list[BoxSpec] = []
        self._wording, self._budget = wording, budget

    @property
    def functions(self) -> dict[str, Callable[..., object]]:
        methods = (self.say, self.listing, self.outline, self.box, self.cards, self.cover)
        return {
            method.__name__: method for method in (*methods, self.table_picture, self.key_picture)
        }

    @cached_property
    def _secrets(self) -> Secrets:
        return Secrets(self._wording.deck)

    @cached_property
    def _table(self) -> TablePlan | None:
        return table_plan(self._wording)

    def show(self, value: object) -> Markup:
        if isinstance(value, Markup):
            self._budget.weigh(value)
            return value
        text = "" if value is None else _printable(value)
        if not (isinstance(text, str) and text):
            return Markup(str(text))
        self._budget.charge(1 + len(text) // CHARACTERS_PER_STEP)
        self.texts.append(text)
        return Markup(f"\ufdd0{len(self.texts) - 1}\ufdd1")

    def say(self, key: str, text: str, /, plural: str | None = None, **values: object) -> str:
        given = {name: _printable(value) for name, value in values.items()}
        # Charged beforehand, since a text may repeat one long placeholder many times.
        longest = max((len(str(value)) for value in given.values()), default=0)
        self._budget.charge(longest * f"{text}{plural}".count("{") // CHARACTERS_PER_STEP)
        return self._wording.say(Message(key, text, plural), **given)

    def listing(self, items: Sequence[object], either: bool = False) -> str:
        texts = [str(self._budget.weigh(_printable(item))) for item in items]
        self._budget.charge(len(texts) ** 2 // CHARACTERS_PER_STEP)
        return self._wording.catalogue.listing(texts, OR if either else None)

    def outline(self, lines: Sequence[Record], start: int | None = None) -> Markup:
        """A nested list, numbered at the top level if it has a `start`."""
        return Markup("\n" + "".join(self._items(lines, start, "")) + "\n")

    def _items(self, lines: Any, start: int | None, indent: str) -> Iterator[str]:
        for number, line in enumerate(lines, start or 0):
            if not (isinstance(line, Record) and "children" in line.values):
                raise TemplateFault("this is not an outline", "give one such as `rules.setup`.")
            title, text = line.values["title"], line.values["text"]
            marker = "- " if start is None else f"{number}. "
            lead = self._wording.say(WORDS["titled"], title=str(title), text=str(text))
            words = lead if title and text else f"**{title}**" if title else text
            yield f"{indent}{marker}{self.show(words)}\n"
            inside = indent + " " * len(marker)
            if line.values.get("columns"):
                yield from (f"{inside}{row}\n" for row in self._rows(line.values))
            else:
                yield from self._items(line.values["children"], None, inside)

    def _rows(self, line: Any) -> Iterator[str]:
        """The children of a line that has `columns`, with their titles in the second."""
        rows = (child.values for child in line["children"])
        yield ""
        yield "| {} | {} |".format(*map(self.show, line["columns"]))
        yield "|---|:-:|"
        yield from (f"| {self.show(row['text'])} | **{self.show(row['title'])}** |" for row in rows)
        yield ""

    def box(
        self, style: str, color: str | None = None, width: float = 40, *, caller: Callable[[], str]
    ) -> Markup:
        if _printable(style) not in BOXES:
            raise TemplateFault(f"there is no box called `{style}`", suggest(str(style), BOXES))
        if color is not None and not re.fullmatch("#[0-9a-fA-F]{6}", str(_printable(color))):
            raise TemplateFault(f"`{color}` is not a colour", 'write one like "#25864a".')
        return self._marked(BoxSpec(style, color, _millimetres(width)), caller())

    def cards(
        self,
        ids: str | Sequence[str],
        width: float = 20,
        back: bool = False,
        spread: bool = False,
        turns: Sequence[int] = (),
    ) -> Markup:
        """A card's face, or several, fanned or `spread` in a row.

        `back` puts the first card's back under them, unless that would give an answer away.
        """
        known = self._wording.deck.by_id
        names = [str(_printable(name)) for name in ([ids] if isinstance(ids, str) else ids)]
        if not 1 <= len(names) <= MAX_FAN:
            raise TemplateFault(f"a picture shows 1 to {MAX_FAN} cards", "list that many ids.")
        if wrong := [name for name in names if name not in known]:
            raise TemplateFault(f"there is no card `{wrong[0]}`", suggest(wrong[0], known))
        self._budget.charge(_STEPS_PER_PICTURE * len(names))
        cards = tuple(known[name] for name in names)
        back = bool(back) and cards[0] not in self._secrets.cards
        if any(turn not in (0, 90, 180, 270) for turn in turns):
            raise TemplateFault("a card cannot be turned like this", "give 0, 90, 180 or 270.")
        size = _millimetres(width)
        return self._marked(BoxSpec("cards", None, size, cards, back, bool(spread), tuple(turns)))

    def table_picture(self) -> Markup:
        """The table after the set-up, if the rules get that far."""
        self._budget.charge(_STEPS_PER_TABLE)
        return self._marked(BoxSpec("table", table=self._table)) if self._table else Markup()

    def cover(self, width: float = 200) -> Markup:
        self._budget.charge(_STEPS_PER_PICTURE)
        box = BoxSpec("cover", None, _millimetres(width))
        return self._marked(box) if self._wording.deck.cover else Markup()

    def key_picture(self, name: str, width: float = 20) -> Markup:
        """One that is an answer, or a question, in a ready-made game's key."""
        self._budget.charge(_STEPS_PER_PICTURE)
        deck = self._wording.deck
        named = deck.game.key_pictures.get(str(_printable(name))) if deck.game else None
        found = find_picture(named, deck.folder, Problems()) if named else None
        box = BoxSpec("cover", None, _millimetres(width), picture=found)
        return self._marked(box) if found else Markup()

    def _marked(self, box: BoxSpec, content: str = "") -> Markup:
        self.boxes.append(box)
        return Markup(f"\n\ufdd2{len(self.boxes) - 1}\ufdd3\n{content}\n\ufdd2\ufdd3\n")


def _printable(value: object) -> str | int:
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, Markup) or not isinstance(value, str | int):
        raise TemplateFault("only a text or a number can go here", "name one of its parts.")
    return value


def _millimetres(width: object) -> float:
    if not (isinstance(width, int | float) and 5 <= width <= 200):
        raise TemplateFault("this width cannot be used", "give 5 to 200, in millimetres.")
    return width
