"""Tell a translator where each text appears, how much room it has, and what fills it."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache

from deckgen.deck.model import Deck
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.faces import Faces, TextUse, typesetter_for
from deckgen.messages import Message
from deckgen.translation.extraction import SourceText
from deckgen.translation.layers import words_of
from deckgen.translation.plurals import Plurals
from deckgen.translation.progress import PARTS
from deckgen.typeset import plain_text

_FRAGMENT = "Word it so that it suits whatever fills it, of any gender."
# By how the key starts; the first that matches is used.
_PLACES = {
    "title": "The deck's name, on its backs, margins, documents and box.",
    "subtitle": "Under the title of the rules, and on the box.",
    "about": "The introduction to the rules, and the back of the box.",
    "ages": "The players' ages, on the cover of the rules.",
    "credits.": "A paragraph of the credits.",
    "translation.": "The last paragraph of the credits.",
    "sets.": "The name of a set of cards, in the sheets' margins and on its box.",
    "games.": "On a ready-made game's cards, or in its rules or key, for ten-year-olds.",
    "cells.": "A cell of the table.",
    "cards.": "In the rules' list of cards.",
    "kinds.": "In the rules' list of cards, about a kind of card.",
    "traits.": "In the rules, about a group of cards.",
    "fields.": "The name of something that cards have, as a heading or inside sentences.",
    "rules.names.": "A name from the rules, as a heading or inside sentences. Use no article.",
    "rules.titles.": "The name of a move, in the rules.",
    "rules.": "In the rules and the quick reference.",
    "guide.": "In the teacher's guide.",
    "rulings.": "In the table of rulings, in the teacher's guide.",
    "variants.": "In the rules' list of variants.",
    "booklet.guide.": "A heading in the teacher's guide.",
    "booklet.": "A heading or standard sentence in the rules or the quick reference.",
    "sentence.": f"A sentence that deckgen writes from the rules. {_FRAGMENT}",
    "phrase.": f"Part of a sentence that deckgen writes from the rules. {_FRAGMENT}",
    "questions.": "Asked of a player who tries the game on a screen.",
    "narration.": f"Tells what happens in a game, as in the example of play. {_FRAGMENT}",
    "list.": "Joins the items of a list.",
    "value.": "Describes a card.",
    "faces.": "A small mark on a card. Keep it as short as the source.",
    "sheets.caption.": "One line in a sheet's margin. Keep it within a third more than the source.",
    "sheets.ruler.": "The length of the ruler in a sheet's margin.",
    "sheets.steps.": "On the page about printing both sides by hand. Room: about 400 characters.",
    "sheets.inventory.": "On the checklist of cards. Column headings have room for one word.",
    "sheets.box.": "On the tuck box, or beside it.",
    "sheets.calibration.": "On the printer test page. Keep it within half again the source.",
    "sheets.": "Says how to print one file of the kit.",
    "site.": "On the pages that `deckgen publish` makes.",
    "kit.": "Says how to print one file of the kit.",
    "": "In the deck's documents.",
}
_FLOWING = ("credits.", "cards.", "kinds.", "traits.", "rules.", "guide.", "rulings.", "variants.")
_PARTS = {"flavor": "small print", "corner_unit": "unit under the corner's number"}
_MOST_CARDS = 3
_LONGEST_EXAMPLE = 60


def place_note(message: Message) -> str:
    note = next(note for start, note in _PLACES.items() if message.key.startswith(start))
    return f"{note} Its length is free." if message.key.startswith(_FLOWING) else note


def plural_notes(message: Message, plurals: Plurals) -> tuple[str, ...]:
    each = "; ".join(f"[{n}] {plurals.examples(n)}" for n in range(plurals.count))
    return () if message.plural is None else (f"Forms by {{{message.count}}}: {each}",)


class Notes:
    """Rooms are measured on the cards as the author wrote them."""

    def __init__(self, texts: Sequence[SourceText]) -> None:
        self._uses_in = cache(_text_uses)
        self._alike: dict[Hashable, list[SourceText]] = {}
        for text in texts:
            self._alike.setdefault(words_of(text.message), []).append(text)

    def on(self, text: SourceText) -> tuple[str, ...]:
        return tuple(self._notes(text))

    def _notes(self, text: SourceText) -> Iterator[str]:
        uses = self._uses_in(text.deck).get(text.message.key) if text.shown_on else None
        yield f"Part {list(PARTS).index(text.part) + 1}: {PARTS[text.part]}."
        first, *others = self._alike[words_of(text.message)]
        if text is not first:
            yield f"Repeats {first.message.key}. Leave it empty, unless it must differ here."
        elif others:
            yield f"This translation serves {len(others) + 1:,} texts with the same words."
        if text.deck.variant:
            yield f"Only in the variant “{text.deck.variant.id}”."
        if text.shown_on and not text.is_own and text.message.key != "title":
            part = f"The {_PARTS.get(uses[0].part, uses[0].part)} on" if uses else "On"
            side = " the back of" if "back" in text.message.key.split(".")[-2:-1] else ""
            yield f"{part}{side} {_cards([card.id for card in text.shown_on])}."
        else:
            yield place_note(text.message)
        if uses:
            least = min(uses, key=lambda use: use.characters)
            size = f"{least.width_mm:g} × {least.height_mm:g} mm"
            yield f"Room: {size}, or about {least.characters} characters."
        if text.message.placeholders:
            yield f"Keep {'; '.join(_placeholder(text, n) for n in text.message.placeholders)}."


def _text_uses(deck: Deck) -> dict[str, list[TextUse]]:
    return Faces(Wording(deck), typesetter_for(deck), Problems()).text_uses()


def _cards(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _MOST_CARDS:,} more" if len(ids) > _MOST_CARDS else ""
    return f"the card{'s' if len(ids) > 1 else ''} {', '.join(ids[:_MOST_CARDS])}{more}"


def _placeholder(text: SourceText, name: str) -> str:
    value = " ".join(plain_text(str(text.example.get(name, ""))).split())
    return f"{{{name}}} (such as {value})" if 0 < len(value) <= _LONGEST_EXAMPLE else f"{{{name}}}"
