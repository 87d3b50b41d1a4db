"""Load and validate a deck, reporting as many problems as can be told apart."""

import gc
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike

from deckgen.deck.cards import MAIN_SET, CardBuilder
from deckgen.deck.fields import declare_fields, title_for
from deckgen.deck.limits import MAX_CARDS, DeckProblems, too_many_cards
from deckgen.deck.locate import Tables, apply_variant, deck_name, locate, read_deck, with_game
from deckgen.deck.model import Card, Deck, Guide, Ruling, Variant
from deckgen.deck.proofread import proofread
from deckgen.deck.schema import DeckFile, GameChoice, GuideEntry
from deckgen.deck.sets import card_sets
from deckgen.deck.spreadsheet.problems import TableProblems
from deckgen.deck.spreadsheet.reading import TableOptions
from deckgen.deck.unused import settle_unused
from deckgen.diagnostics import DeckError, Place, Problems, SourceFile, UsageError, failure, suggest
from deckgen.messages import Message
from deckgen.rules.checks import CheckedRules, check_rules
from deckgen.rules.model import Design, Rules
from deckgen.rules.schema import Behaviour, RulesSection
from deckgen.source.cells import with_address
from deckgen.source.schema import Invalid, Prose, message_for, read_prose
from deckgen.source.validation import salvage, validate
from deckgen.source.values import Entries, Text, merge

# With one of these unreadable, everything that refers to it would be reported as well.
_DECLARATIONS = {"sets", "numbers", "fields", "traits", "kinds", "cards"}
_RULE_DECLARATIONS = {"players", "piles", "counters", "routines", "terms", "rounds"}
_NEEDS_RULES = set(Behaviour.names()) - {"min_players"}


def load_deck(
    deck: str | PathLike[str],
    variant: str | None = None,
    *,
    table: TableOptions | None = None,
    keys: Mapping[str, str] | None = None,
    language: str | None = None,
) -> Deck:
    """A bundled deck by name, or a deck's folder, YAML file or spreadsheet.

    `table` and `keys` come before what the deck says. `language` is that of a table with no YAML.
    Raises DeckError or UsageError.
    """
    path = locate(deck)
    problems, tables = TableProblems(), Tables(table or TableOptions(), language, keys or {})
    with _gathering(problems) as found:
        source = read_deck(path, found, tables)
    if not tables.readings and tables.options != TableOptions():
        raise UsageError("This deck's cards are not in a table, so leave out the options for one.")
    game = next(reversed(tables.games), None)
    if game:
        source = with_game(source, game)
    else:
        _check_no_game(source, keys or {}, problems)
    if variant is not None:
        source = apply_variant(source, variant)
    # The options that choose a game have done their work.
    keys = {key: value for key, value in (keys or {}).items() if key not in GameChoice.names()}
    built = build_deck(_with_keys(source, keys), deck_name(path), problems, variant)
    if game and game.ready_made.is_square:
        _check_square(built)
    return replace(built, tables=tuple(tables.readings), game=game.ready_made if game else None)


def _check_square(deck: Deck) -> None:
    width, height = deck.sets[0].size_mm
    if width != height:
        message = "this game's cards are turned every way, so they must be square"
        side = f"{max(width, height):.0f}"
        mend = f"give a size such as `{side}x{side}mm`."
        raise failure("invalid", message, deck.source.get("size", deck.source).place, mend)


def _check_no_game(source: Entries, keys: Mapping[str, str], problems: Problems) -> None:
    if "game" in keys:
        raise UsageError("A ready-made game is made from a table, and this deck has none.")
    if "pupils" in keys:
        raise UsageError("`--pupils` is for a ready-made game. Add `--game NAME`, or leave it out.")
    if source.get("game"):
        message = "a ready-made game is made from a table, and this deck has none"
        mend = "name one, as in `cards: list.csv`."
        problems.error("missing-key", message, source.key_place("game"), mend)
        problems.raise_errors()
    for key in filter(source.get, ("pupils", "seed")):
        message = f"`{key}` does nothing, as the deck has no ready-made game"
        problems.warn("ignored", message, source.key_place(key), "add `game:`, or remove it.")


def _with_keys(source: Entries, keys: Mapping[str, str]) -> Entries:
    place, found = Place(SourceFile(source.place.file.path)), Problems()
    given = Entries((), place)
    for key, value in keys.items():
        given = merge(given, _at_path(key, value, source, place))
    if given and not validate(DeckFile, given, found):
        first = found.diagnostics[0]
        raise UsageError(f"{first.message[0].upper()}{first.message[1:]}: {first.mend}")
    return merge(source, given)


def _at_path(key: str, value: str, source: Entries, place: Place) -> Entries:
    """A key is one of the deck's, or one of a set's, as in `sets.big.size`."""
    path = [key]
    if key.startswith("sets."):
        name, _, last = key.removeprefix("sets.").rpartition(".")
        sets, path = source.get("sets"), ["sets", name, last]
        known = dict.fromkeys([MAIN_SET, *(sets if isinstance(sets, Entries) else ())])
        if name not in known:
            raise UsageError(f"This deck has no set `{name}`: {suggest(name, known)}")
    nested = Entries([(Text(path.pop(), place), Text(value, place))], place)
    while path:
        nested = Entries([(Text(path.pop(), place), nested)], place)
    return nested


def build_deck(
    source: Entries,
    name: str,
    problems: Problems,
    variant: str | None = None,
    pictures: bool = True,
) -> Deck:
    """Validate a deck's source. Without `pictures`, no file is touched. Raises DeckError."""
    with _gathering(problems) as found:
        deck = _build(source, name, found, variant, pictures)
    problems.raise_errors()
    return replace(deck, warnings=deck.unaccepted(problems.diagnostics))


@contextmanager
def _gathering(problems: Problems) -> Iterator[Problems]:
    """An error that stops the work is raised together with all that was found before it."""
    found = DeckProblems(problems.diagnostics)
    # Loading makes many objects and little garbage: collecting meanwhile doubles its time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield found
    except DeckError as error:
        problems.extend(map(with_address, (*found.diagnostics, *error.diagnostics)))
        raise problems.as_error() from None
    finally:
        if was_collecting:
            gc.enable()
    problems.extend(found.diagnostics)


def _build(
    source: Entries, name: str, problems: Problems, variant: str | None, pictures: bool
) -> Deck:
    file, faulty = salvage(DeckFile, source, problems)
    if file is None or faulty & _DECLARATIONS:
        raise problems.as_error()
    fields = declare_fields(file, problems)
    if len(fields) < len(file.fields) + len(file.traits):
        raise problems.as_error()
    unused = Problems()
    if pictures:
        fields = settle_unused(file, source, fields, unused)
    builder = CardBuilder(file, fields, problems, pictures)
    built = builder.build()
    cards = tuple(card for card, _ in built)
    _check_essentials(file, cards, bool(faulty), problems)
    variants = {
        str(key): Variant(
            key, v.title.message(f"variants.{key}.title"), v.text.message(f"variants.{key}.text")
        )
        for key, v in file.variants.items()
    }
    deck = Deck(
        name=name,
        place=source.place,
        language=file.language,
        title=title_for(file.title, "title", name),
        subtitle=message_for(file.subtitle, "subtitle"),
        about=message_for(file.about, "about"),
        ages=message_for(file.ages, "ages"),
        cover=builder.picture(file.cover),
        color=builder.color,
        fonts={use: font for use, font in file.fonts or () if font},
        credits=_numbered("credits", file.credits),
        guide=_guide(file.guide) if file.guide else None,
        cards=cards,
        sets=card_sets(file, cards, problems),
        kinds=builder.kinds,
        traits=builder.traits,
        fields=fields,
        numbers={str(key): number for key, number in file.numbers.items()},
        rules=_rules(file, builder, tuple(design for _, design in built), problems),
        rulings=_rulings(file),
        variants=tuple(variants.values()),
        variant=variants.get(variant or ""),
        source=source,
        rules_text=_rules_text(file, problems),
        braces=bool(file.table and file.table.braces),
        look=file.look,
        icons={str(k): found for k, icon in file.icons.items() if (found := builder.picture(icon))},
    )
    rules_lost = bool(file.rules) and not (deck.rules or deck.rules_text)
    proofread(deck, builder.layers.faulty, problems, rules_lost)
    # A misspelt name leaves its field unused, which is not worth saying too.
    if not problems.has_errors:
        problems.extend(unused.diagnostics)
    return deck


def _check_essentials(
    file: DeckFile, cards: tuple[Card, ...], misread: bool, problems: Problems
) -> None:
    if file.title is None and not misread:
        problems.error("missing-key", "the deck has no title", file.place, "add `title: …`.")
    total = sum(card.copies for card in cards)
    if total == 0 and not problems.has_errors:
        mend = "add `cards:` and, indented under it, a card such as `first: {title: My card}`."
        problems.error("missing-key", "the deck has no cards", file.place, mend)
    if total > MAX_CARDS:
        raise too_many_cards(max(cards, key=lambda card: card.copies).place)


def _numbered(key: str, paragraphs: Iterable[Prose]) -> tuple[Message, ...]:
    return tuple(prose.message(f"{key}.{n}") for n, prose in enumerate(paragraphs, 1))


def _guide(entry: GuideEntry) -> Guide:
    names = [name for name in GuideEntry.names() if name not in ("lesson", "questions")]
    texts = _numbered("guide.lesson", (part.text for part in entry.lesson))
    return Guide(
        lesson=tuple(zip((part.minutes for part in entry.lesson), texts, strict=True)),
        questions=_numbered("guide.questions", (each.text for each in entry.questions)),
        answers=tuple(
            message_for(each.answer, f"guide.answers.{number}")
            for number, each in enumerate(entry.questions, 1)
        ),
        **{name: _numbered(f"guide.{name}", getattr(entry, name)) for name in names},
    )


def _rulings(file: DeckFile) -> tuple[Ruling, ...]:
    return tuple(
        Ruling(
            ruling.source.message(f"rulings.{name}.source"),
            ruling.play.message(f"rulings.{name}.play"),
            message_for(ruling.why, f"rulings.{name}.why"),
        )
        for name, ruling in file.rulings.items()
    )


def _rules_text(file: DeckFile, problems: Problems) -> Message | None:
    if not isinstance(file.rules, Text):
        return None
    try:
        return read_prose(file.rules).message("rules")
    except Invalid as invalid:
        problems.error("invalid", invalid.message, invalid.place or file.rules.place, invalid.mend)
        return None


def _rules(
    file: DeckFile, builder: CardBuilder, designs: tuple[Design, ...], problems: Problems
) -> CheckedRules | None:
    if file.rules is None or isinstance(file.rules, Text):
        for layer in builder.layers.all:
            if key := next((key for key in layer.given if key in _NEEDS_RULES), None):
                message = f"`{key}` does nothing, as the deck has no rules to play"
                mend = "add `rules:`, or remove it."
                problems.warn("ignored", message, layer.source.key_place(key), mend)
                break
        return None
    spec, faulty = salvage(RulesSection, file.rules, problems)
    if spec is None or faulty & _RULE_DECLARATIONS:
        return None
    rules = Rules(
        spec=spec,
        designs=designs,
        kinds=tuple(builder.kinds),
        traits={trait: tuple(values) for trait, values in builder.traits.items()},
        fields={name: field.type for name, field in builder.fields.items()},
        numbers={str(name): number for name, number in file.numbers.items()},
        units={name: str(field.unit) for name, field in builder.fields.items() if field.unit},
    )
    return check_rules(rules, problems, complete=not faulty)
