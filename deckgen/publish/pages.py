"""The site's HTML: a page for each deck in each language, and an index for each language."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from math import ceil

from babel import Locale, UnknownLocaleError
from babel.numbers import format_decimal
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from deckgen.booklet.context import KitFacts, template_data
from deckgen.booklet.descriptions import spoken
from deckgen.booklet.documents import roles
from deckgen.booklet.draft import BoxSpec
from deckgen.booklet.look import PageStyle
from deckgen.booklet.pages import read_document
from deckgen.booklet.setter import Setter
from deckgen.booklet.templates import Templates
from deckgen.bundled import TEMPLATES
from deckgen.deck.model import Card, Deck
from deckgen.deck.wording import Wording
from deckgen.faces.faces import Faces, Ink
from deckgen.language import Language
from deckgen.publish.downloads import Download
from deckgen.publish.markup import HtmlWriter, icon
from deckgen.publish.pictures import ASSETS, SitePictures
from deckgen.publish.words import WORDS
from deckgen.sheets.options import paper_name
from deckgen.translation.builtin_messages import builtin_messages
from deckgen.typeset import escape_markup, parse_markup
from deckgen.typeset.font_files import BUNDLED

_ROOT = "../../"  # From a deck's page.
_RULES = "site.md.j2"
_MOST_SHOWN, _FAN = 12, 4
_ASSETS = (
    TEMPLATES / "site" / "site.css",
    BUNDLED / "Rubik-ExtraBold.ttf",
    BUNDLED / "Rubik-OFL.txt",
)


@dataclass(frozen=True)
class Entry:
    """What an index shows of a deck in one language."""

    folder: str
    wording: Wording
    look: PageStyle
    title: Markup
    subtitle: Markup
    picture: Markup
    badges: tuple[tuple[str, str], ...]

    @property
    def language(self) -> str:
        return self.wording.catalogue.language


class DeckPage:
    """`faces` has the deck in each ink. The first is the one that the page is pictured in."""

    def __init__(
        self, folder: str, faces: Mapping[Ink, Faces], facts: KitFacts, pictures: SitePictures
    ) -> None:
        self._folder, self._faces, self._facts, self._pictures = folder, faces, facts, pictures
        self._main = next(iter(faces.values()))
        self._wording, self._deck = self._main.wording, self._main.wording.deck
        self._templates = Templates(self._deck, self._main.problems)
        self._subtitle = self._deck.subtitle or (self._deck.game.title if self._deck.game else None)

    def entry(self, root: str = "") -> Entry:
        say, writer = self._wording.say, self._writer(self._main, root)
        box = BoxSpec("cover", width=160) if self._deck.cover else self._fan(45)
        return Entry(
            self._folder,
            self._wording,
            writer.look,
            writer.text(say(self._deck.title), is_title=True),
            writer.text(say(self._subtitle)),
            writer.picture(box, density=2.5),
            tuple((name, _plain(words)) for name, words in self._badges()),
        )

    def html(
        self,
        languages: Sequence[str],
        index: str,
        downloads: Sequence[Download],
        large_print: Mapping[str, str],
    ) -> bytes:
        """`large_print` has a file for each paper, if there are rules. Raises DeckError."""
        wording, deck, writer = self._wording, self._deck, self._writer(self._main, _ROOT)
        rules = Markup()
        if "rules" in roles(deck):
            data = template_data(wording, self._facts, None)
            rules = writer.document(read_document(_RULES, wording, self._templates, data), under=2)
        start = next((each.instructions for each in downloads if each.instructions), None)
        credits = () if rules else (*deck.credits, *wording.catalogue.credits)
        return _render(
            "deck.html.j2",
            wording,
            _ROOT,
            entry=self.entry(_ROOT),
            title=_plain(wording.say(deck.title)),
            description=_plain(wording.say(self._subtitle or deck.about)),
            variant=writer.text(wording.say(deck.variant.title if deck.variant else None)),
            about=writer.text("" if rules else wording.say(deck.about)),
            estimate=_plain(self._own("booklet.estimate"))
            if self._facts.minutes and not deck.game
            else "",
            index=index,
            links={code: f"../{code}/index.html" for code in languages},
            start=start
            and writer.text(wording.say(WORDS["kits-start"], file=escape_markup(start))),
            inks={
                ink: self._writer(faces, _ROOT).picture(self._fan(24), alt="")
                for ink, faces in self._faces.items()
                if any(each.ink == ink for each in downloads)
            },
            downloads=downloads,
            large_print=large_print,
            gallery=[
                writer.picture(BoxSpec("cards", width=44, cards=(card,)), density=3.5)
                for card in _sample(deck, _MOST_SHOWN)
            ],
            rules=rules,
            credits=[writer.text(wording.say(each)) for each in credits],
        )

    def _writer(self, faces: Faces, root: str) -> HtmlWriter:
        setter = Setter(faces.wording, faces.typesetter, faces.problems, self._templates)
        return HtmlWriter(faces, setter, self._pictures, root)

    def _fan(self, width: float) -> BoxSpec:
        return BoxSpec("cards", width=width, cards=_sample(self._deck, _FAN, self._deck.sets[0].id))

    def _badges(self) -> Iterator[tuple[str, str]]:
        """Each with its icon, in the words of the rules' cover."""
        deck, say = self._deck, self._wording.say
        sheet = deck.game.sheet if deck.game else None
        if deck.game and deck.game.sheet.players:
            yield "users-three", say(deck.game.sheet.players, **deck.game.sets[0].facts)
        elif deck.rules:
            players = deck.rules.spec.players
            yield "users-three", self._range("booklet.players", players.min, players.max)
        if deck.ages:
            yield "student", self._own("booklet.ages", ages=say(deck.ages))
        if usual := [minutes for minutes, _ in self._facts.minutes.values()]:
            yield "timer", self._range("booklet.minutes", min(usual), max(usual))
        elif sheet and sheet.minutes:
            yield "timer", self._own("booklet.minutes", count=sheet.minutes)
        if count := sum(each.count for each in deck.sets if not each.is_handout):
            yield "cards", say(WORDS["count"], count=count)

    def _range(self, key: str, least: int, most: int) -> str:
        return self._own(key if least == most else f"{key}-range", least=least, count=most)

    def _own(self, key: str, **values: str | int) -> str:
        return self._wording.say(builtin_messages()[key], **values)


def index_names(languages: Sequence[str]) -> dict[str, str]:
    return {code: f"index-{code}.html" if n else "index.html" for n, code in enumerate(languages)}


def index_pages(decks: Sequence[Sequence[Entry]], names: Mapping[str, str]) -> dict[str, bytes]:
    """Every index lists every deck, in its first language if it lacks that of the page."""
    pages = {}
    for code, name in names.items():
        shown = [next((e for e in each if e.language == code), each[0]) for each in decks]
        wording = next(entry.wording for entry in shown if entry.language == code)
        pages[name] = _render(
            "index.html.j2", wording, "", links=names, decks=list(zip(shown, decks, strict=True))
        )
    return pages


def assets() -> dict[str, bytes]:
    return {f"{ASSETS}/{path.name}": path.read_bytes() for path in _ASSETS}


def _sample(deck: Deck, most: int, card_set: str | None = None) -> tuple[Card, ...]:
    """Spread evenly through the deck, or through one of its sets."""
    cards = [card for card in deck.cards if card.copies and card_set in (None, card.set)]
    count = min(most, len(cards))
    return tuple(cards[n * len(cards) // count] for n in range(count))


def _plain(markup: str) -> str:
    return spoken(parse_markup(markup))


def _render(name: str, wording: Wording, root: str, **values: object) -> bytes:
    code = wording.catalogue.language

    def say(key: str, **given: str | int) -> str:
        return _plain(wording.say(WORDS[key], **given))

    def megabytes(size: int) -> str:
        return format_decimal(ceil(size / 100_000) / 10, locale=_locale(code) or "en")

    given = {"language": code, "root": root, "say": say, "megabytes": megabytes}
    return _environment().get_template(name).render(**given, **values).encode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        icon=icon, paper_name=paper_name, own_name=_own_name, direction=_direction
    )
    return environment


def _direction(code: str) -> str:
    return "rtl" if Language.parse(code).right_to_left else "ltr"


def _own_name(code: str) -> str:
    """As its speakers call it, for they may read no other."""
    locale = _locale(code)
    name = (locale and locale.get_display_name()) or code
    return name[:1].title() + name[1:] if locale else code


def _locale(code: str) -> Locale | None:
    with suppress(UnknownLocaleError, ValueError):
        return Locale.parse(code, sep="-")
    return None
