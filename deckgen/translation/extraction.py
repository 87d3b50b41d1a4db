"""Find every text that a deck can print, by having it say them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from deckgen.booklet.documents import game_template_messages, roles, template_messages
from deckgen.deck.games.library import KEY_PREFIX
from deckgen.deck.load import build_deck
from deckgen.deck.locate import apply_variant
from deckgen.deck.model import Card, Deck
from deckgen.deck.proofread import authored_messages
from deckgen.deck.wording import Wording
from deckgen.diagnostics import Problems
from deckgen.faces.content import face_content
from deckgen.messages import Catalogue, Message, literal_pieces
from deckgen.rules import steps
from deckgen.translation.builtin_messages import CREDITS, builtin_messages, is_builtin
from deckgen.translation.progress import PARTS, Part, part_of

# Any deck can be printed with any options.
_FOR_PRINTING = ("sheets.", "site.", "faces.table", "faces.pile")
_FOR_DOCUMENTS = ("list.", "value.", "kit.")
# A ready-made game has these only so that it can be played.
_FOR_BOTS = ("fields.", "traits.", "rules.")


@dataclass(eq=False)
class SourceText:
    """A message to translate. `deck` is the first of the deck and its variants to print it."""

    message: Message
    deck: Deck
    # Whether these are deckgen's words, in English, rather than the deck's.
    is_own: bool = False
    # The cards whose faces show it, and those whose values fill it anywhere.
    shown_on: dict[Card, None] = field(default_factory=dict)
    said_with: dict[Card | None, None] = field(default_factory=dict)
    example: Mapping[str, str | int] = field(default_factory=dict)

    @property
    def part(self) -> Part:
        part = part_of(self.message, bool(self.shown_on))
        has_rules = self.deck.rules or self.deck.rules_text or self.deck.game
        return "rest" if part == "rules" and not has_rules else part


def texts_of(deck: Deck, is_literal: bool = False) -> list[SourceText]:
    """Part by part: the deck's texts, then those of deckgen's own that it needs."""
    listener = _Listener(deck, is_literal)
    listener.hear_cards()
    if deck.game:
        listener.add(deck.game.messages)
    if roles(deck):
        listener.hear_documents()
    if deck.rules and not _has_own_words(deck):
        listener.hear_rules()
    listener.add(_own(_FOR_PRINTING, but="sheets.calibration."))
    if any(card.min_players for card in deck.cards):
        listener.add(_own(("faces.players",)))
    texts = (text for text in listener.texts.values() if text.is_own or _has_words(text.message))
    return _in_order(texts)


def texts_with_variants(deck: Deck) -> list[SourceText]:
    """A variant can give a key other words; each wording is a text. Raises DeckError."""
    found: dict[tuple[str, str], SourceText] = {}
    for each in (deck, *(_variant(deck, variant.id) for variant in deck.variants)):
        for text in texts_of(each):
            found.setdefault((text.message.key, text.message.text), text)
    return _in_order(found.values())


def game_texts(deck: Deck) -> list[SourceText]:
    """deckgen's words for every ready-made game, so that one catalogue serves any list."""
    words = [*_own((KEY_PREFIX, *_FOR_DOCUMENTS)), *game_template_messages(deck)]
    return [SourceText(message, deck, is_own=True) for message in words if is_builtin(message)]


def credit_texts(deck: Deck) -> list[SourceText]:
    return [SourceText(message, deck, is_own=True) for message in CREDITS.values() if roles(deck)]


def _variant(deck: Deck, name: str) -> Deck:
    built = build_deck(apply_variant(deck.source, name), deck.name, Problems(), name)
    return replace(built, game=deck.game)


def _has_own_words(deck: Deck) -> bool:
    """Whether it is a ready-made game whose rules sheet needs no generated sentence."""
    return bool(deck.game and deck.game.sheet.is_whole)


def _in_order(texts: Iterable[SourceText]) -> list[SourceText]:
    return sorted(texts, key=lambda text: (list(PARTS).index(text.part), text.is_own))


def _own(prefixes: tuple[str, ...], but: str = " ") -> Iterator[Message]:
    return (
        m for key, m in builtin_messages().items() if key.startswith(prefixes) and but not in key
    )


def _has_words(message: Message) -> bool:
    """`7` and `+{points}` are the same in any language."""
    written = "".join(literal_pieces(f"{message.text}{message.plural or ''}"))
    return any(map(str.isalpha, written)) or len(message.placeholders) > 1


class _Listener(Wording):
    """A wording that notes all that it says."""

    def __init__(self, deck: Deck, is_literal: bool) -> None:
        super().__init__(deck, _Overheard(deck.language, is_literal=is_literal, listener=self))
        self.texts: dict[Message, SourceText] = {}
        self._face_of: Card | None = None

    def say(self, message: Message | None, card: Card | None = None, /, **given: str | int) -> str:
        if message and not given:
            self.text(message).said_with[card] = None
        return super().say(message, card, **given)

    def text(self, message: Message) -> SourceText:
        if message not in self.texts:
            self.texts[message] = SourceText(message, self.deck, is_builtin(message))
        if self._face_of:
            self.texts[message].shown_on[self._face_of] = None
        return self.texts[message]

    def add(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.text(message)

    def hear_cards(self) -> None:
        deck = self.deck
        for message in (deck.title, deck.subtitle, deck.about, *(s.title for s in deck.sets)):
            self.say(message)
        for card in deck.cards:
            self._face_of = card
            face_content(self, card, card.front)
            face_content(self, card, card.back)
            self._face_of = None
            if not _has_own_words(deck):
                self.title(card)

    def hear_documents(self) -> None:
        for message, card in authored_messages(self.deck, self):
            if not (_has_own_words(self.deck) and message.key.startswith(_FOR_BOTS)):
                self.say(message, card)
        # A faulty template is reported when its document is written.
        self.add(template_messages(self.deck, Problems()))
        self.add(_own(_FOR_DOCUMENTS))

    def hear_rules(self) -> None:
        """The booklet's rules, and whatever the telling of a game may name."""
        assert self.deck.rules and self.rulebook
        book, rules = self.rulebook, self.deck.rules.rules
        for part in (book.goal, book.table, book.setup, book.turn, book.routines, book.ending):
            part()
        book.how_it_ended("")
        for step in rules.all_steps:
            for name, move in steps.moves_of(step).items():
                if not move.title:
                    self.name_as_title(name)
        for holder in (*rules.piles, *rules.counters):
            self.holder_title(holder)
        self.add(_own(("narration.",)))


@dataclass(frozen=True)
class _Overheard(Catalogue):
    listener: _Listener = field(kw_only=True)

    def say(self, message: Message, /, **values: str | int) -> str:
        text = self.listener.text(message)
        text.example = text.example or values
        return super().say(message, **values)
