"""What is said in place of a booklet's pictures, and how deep each of its headings lies."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from deckgen.booklet.draft import BoxSpec
from deckgen.booklet.table_plan import PileSpot, TablePlan
from deckgen.booklet.tree import MarkdownNode
from deckgen.booklet.words import WORDS
from deckgen.deck.model import Card, Panel, Picture
from deckgen.deck.secrets import Secrets
from deckgen.deck.wording import Wording
from deckgen.pdf.tags import Tag
from deckgen.typeset import Span, escape_markup, parse_markup
from deckgen.typeset.characters import without_bidi_controls

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LONGEST_NAME = 200


def heading_levels(
    root: MarkdownNode, dropped: Collection[MarkdownNode] = ()
) -> dict[MarkdownNode, int]:
    """Templates choose headings for their looks, but a reader's outline may skip no level.

    Small headings that stand in a box with nothing else, as badges do, are left out.
    """
    levels: dict[MarkdownNode, int] = {}
    above: list[str] = []

    def visit(parent: MarkdownNode) -> None:
        is_badges = all(node.tag in HEADINGS[3:] for node in parent.children)
        for node in parent.children:
            if node.tag in HEADINGS and not is_badges and spoken(node.spans):
                above[:] = [*(tag for tag in above if tag < node.tag), node.tag]
                levels[node] = len(above)
            elif node not in dropped:
                visit(node)

    visit(root)
    return levels


def spoken(spans: Iterable[Span]) -> str:
    """The words, without icons, and with formulas on one line."""
    return " ".join(without_bidi_controls("".join(map(_spoken, spans))).split())


def _spoken(span: Span) -> str:
    if not span.maths:
        return span.text
    from deckgen.typeset.maths.linear import linear  # Few decks need its tables.

    return linear(span.text)


class Descriptions:
    """Alternative texts in the kit's language. None tells more than its picture shows."""

    def __init__(self, wording: Wording) -> None:
        self._wording, deck = wording, wording.deck
        self._pictures = frozenset(deck.icons)
        groups = (group for each in (deck.kinds, *deck.traits.values()) for group in each.values())
        self._symbols: dict[str, list[str]] = {}
        for group in groups:
            self._symbols.setdefault(group.symbol or "", []).append(wording.say(group.title))

    def picture(self, box: BoxSpec) -> str:
        say, listing = self._wording.say, self._wording.catalogue.listing
        if box.table:
            return self._plain(self._table(box.table))
        if box.picture:
            return self._plain(self._picture_name(box.picture) or say(WORDS["alt.picture"]))
        if box.style == "cover":
            return self._plain(say(WORDS["alt.cover"], title=say(self._wording.deck.title)))
        names = list(dict.fromkeys(filter(None, map(self.card_name, box.cards))))
        if not names:
            return self._plain(say(WORDS["alt.unnamed"]))
        return self._plain(
            say(WORDS["alt.card" if len(names) == 1 else "alt.cards"], cards=listing(names))
        )

    def card_name(self, card: Card) -> str:
        """From its front alone: an id may have been made from the answer on its back."""
        face = self._wording.face(card, card.front)
        words = (face.title, face.text, face.label, face.corner, face.subtitle)
        panels = (self._panel(card, panel) for panel in card.front.panels)
        name = " | ".join(filter(self._plain, [next(filter(self._plain, words), ""), *panels]))
        if not name and card.front.image and card not in self._secrets.cards:
            name = self._picture_name(card.front.image)
        if len(plain := self._plain(name)) <= _LONGEST_NAME:
            return name
        return escape_markup(plain[:_LONGEST_NAME].rsplit(" ", 1)[0]) + "…"

    def _panel(self, card: Card, panel: Panel) -> str:
        title = self._wording.say(panel.title, card) or panel.emoji
        shown = title or (self._picture_name(panel.image) if panel.image else "")
        return f"{self._wording.say(panel.label, card)} {shown}"

    @cached_property
    def _secrets(self) -> Secrets:
        return Secrets(self._wording.deck)

    @staticmethod
    def _picture_name(picture: Picture) -> str:
        """Its file's name is all that is known of it. One that was pasted in has none."""
        return "" if picture.data else escape_markup(re.sub("[-_]", " ", picture.path.stem))

    def icons(self, spans: Sequence[Span]) -> dict[str, Tag]:
        names = [span.icon for span in spans if span.icon]
        names += [name for name in self._pictures if any(f":{name}:" in s.text for s in spans)]
        return {name: self.icon(name) for name in names}

    def icon(self, name: str) -> Tag:
        """The symbol of one kind or trait is called by its title, and any other by its name."""
        titles = self._symbols.get(name, ())
        if len(titles) == 1 and (title := self._plain(titles[0])):
            return Tag("Figure", title)
        language = self._wording.deck.language if name in self._pictures else "en"
        return Tag("Figure", name.replace("-", " "), language=language)

    def _table(self, plan: TablePlan) -> str:
        def piles(spots: Sequence[PileSpot]) -> list[str]:
            return [self._wording.say(WORDS["titled"], title=s.title, text=s.note) for s in spots]

        lines = piles(plan.middle)
        for name, spots in plan.seats:
            lines += [name, *piles(spots)]
        return f"{plan.caption} {' · '.join(lines)}"

    def _plain(self, markup: str) -> str:
        return spoken(parse_markup(markup, self._pictures))
