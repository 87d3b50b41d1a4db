"""The rules sheet and the answer key of a game that has been made, as messages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from pathlib import Path

from deckgen.deck.games.library import BUNDLED
from deckgen.deck.games.model import GameSet, KeyItem, Placed, ReadyMade, Remark, RulesSheet
from deckgen.deck.games.pieces import Batch, Piece, look_up
from deckgen.deck.games.rows import Side
from deckgen.deck.games.schema import GameFile, KeyColumn
from deckgen.diagnostics import Problems, failure, suggest
from deckgen.messages import Message
from deckgen.source.schema import Prose, read_prose
from deckgen.source.values import Entries, Text, Value, texts_in

# The keys of `rules` that each part of the sheet tells of.
_TOLD = {
    "setup": {"setup", "first"},
    "play": {"turn", "rounds", "end_of_turn", "routines"},
    "ending": {"end", "win", "lose", "ranking"},
    "goal": {"goal", "win", "ranking"},
}
_MOST_SHOWN = 3


@dataclass(frozen=True)
class MadeCard:
    id: str
    piece: Piece
    scope: Mapping[str, object]
    entry: Entries


@dataclass(frozen=True)
class MadeSet:
    """`cards` are under the names in `make`, in the order of the solution."""

    letter: str
    batch: Batch
    cards: Mapping[Text, Sequence[MadeCard]]
    # The cards that are jumbled, in the order of the sheets.
    jumbled: Sequence[MadeCard]

    @property
    def numbers(self) -> dict[str, int]:
        return {name: fact for name, fact in self.batch.facts.items() if isinstance(fact, int)}

    def named(self, name: Text | None) -> Sequence[MadeCard]:
        if name and name not in self.cards:
            mend = suggest(name, self.cards)
            raise failure("unknown-name", f"`make` has no `{name}`", name.place, mend)
        return self.cards[name] if name else ()


def ready_made(
    name: str, folders: tuple[Path, ...], whole: Batch, sets: Sequence[MadeSet], deck: Entries
) -> ReadyMade:
    """`deck` is what the author wrote."""
    game, first = whole.game, sets[0]
    sheet, title = _sheet(game, first, deck), _message(game.title)
    key_text = _said(game.key.text) if game.key else None
    notes = [_message(note.text) for note in game.notes.values()]
    parts = (sheet.players, sheet.goal, *sheet.setup, *sheet.play, *sheet.ending, sheet.tip)
    words = [message for message in (*parts, key_text, *notes) if message]
    _check_placeholders(words, first, deck, whole.problems)
    columns = _key_columns(game, first)
    rows = _key_rows(game, first)
    headings = tuple(_heading(column, rows[0], game) for column in columns)
    made = tuple(_game_set(game, each, columns) for each in sets)
    cells = (item.text for each in made for row in each.answers for cell in row for item in cell)
    return ReadyMade(
        name=name,
        folders=folders,
        title=title,
        is_square=game.square,
        has_tried_rules="rules" not in deck and _is_bundled(game.deck),
        sheet=sheet,
        sets=made,
        has_key=game.key is not None,
        key_text=key_text,
        key_headings=headings,
        distinct=tuple(
            tuple(m for side in sides if not side.picture for m in _texts(side))
            for sides in whole.distinct
        ),
        messages=tuple(dict.fromkeys(filter(None, (title, *words, *headings, *cells)))),
    )


def _is_bundled(template: Value | None) -> bool:
    texts = texts_in(template) if template else ()
    return all(text.place.file.path.is_relative_to(BUNDLED) for text in texts)


def _message(prose: Prose) -> Message:
    return prose.message("game.text")


def _said(prose: Prose | None) -> Message | None:
    return _message(prose) if prose else None


def _sheet(game: GameFile, first: MadeSet, deck: Entries) -> RulesSheet:
    sheet, rules = game.sheet, deck.get("rules")

    def told(part: str, paragraphs: Iterable[Prose | None]) -> tuple[Message, ...]:
        """The game's words do not tell of rules that the deck has changed."""
        found = tuple(_message(prose) for prose in paragraphs if prose)
        is_changed = _TOLD[part] & rules.keys() if isinstance(rules, Entries) else rules
        is_reworded = any(m.place and m.place.file.path == deck.place.file.path for m in found)
        return () if is_changed and not is_reworded else found

    count = first.numbers.get(sheet.for_each or "rows", 0)
    shown: list[MadeCard] = []
    for card in first.jumbled:
        # Two that go together would give an answer away.
        if len(shown) < _MOST_SHOWN and not any(card.piece.ties & c.piece.ties for c in shown):
            shown.append(card)
    # Nor may they stand in the order of the solution, either way round.
    solved = [card.id for cards in first.cards.values() for card in cards]
    shown.sort(key=lambda card: solved.index(card.id))
    shown[:2] = shown[:2][::-1]
    return RulesSheet(
        players=_said(sheet.players),
        goal=next(iter(told("goal", [sheet.goal])), None),
        setup=told("setup", sheet.setup),
        play=told("play", sheet.play),
        ending=told("ending", sheet.ending),
        tip=_said(sheet.tip),
        minutes=ceil(sheet.seconds * count / 60) if sheet.seconds and count else None,
        shows=tuple(card.id for card in shown),
    )


def _check_placeholders(
    words: Iterable[Message], first: MadeSet, deck: Entries, problems: Problems
) -> None:
    known = list(first.numbers)
    for source in (deck, first.batch.game.deck):
        numbers = source.get("numbers") if isinstance(source, Entries) else None
        known += numbers if isinstance(numbers, Entries) else ()
    for message in words:
        for name in (name for name in message.placeholders if name not in known):
            said = f"there is nothing called `{name}` to put in `{{{name}}}`"
            problems.error("placeholder", said, message.place or deck.place, suggest(name, known))


def _key_rows(game: GameFile, made: MadeSet) -> list[Mapping[str, object]]:
    """What each line of the key can name: the values of some cards, or else of the rows."""
    if game.key and game.key.of:
        return [card.scope for card in made.named(game.key.of)]
    shared = made.jumbled[0].scope
    return [{**shared, **row.parts} for row in made.batch.rows]


def _key_columns(game: GameFile, made: MadeSet) -> list[KeyColumn]:
    """Less any that is empty, or that repeats another, as in a list with one column."""
    rows, kept = _key_rows(game, made), dict[object, KeyColumn]()
    for column in game.key.columns if game.key else ():
        cells = tuple(tuple(_items(_shown(column, row))) for row in rows)
        if any(cells):
            kept.setdefault(cells, column)
    return list(kept.values())


def _game_set(game: GameFile, made: MadeSet, columns: list[KeyColumn]) -> GameSet:
    facts = made.numbers
    notes = tuple(
        Remark(_message(note.text), facts)
        for note in game.notes.values()
        if all(map(facts.get, note.having)) and not any(map(facts.get, note.unless))
    )
    answers = tuple(
        tuple(tuple(_items(_shown(column, row))) for column in columns)
        for row in (_key_rows(game, made) if columns else ())
    )
    lines = groupby(made.named(game.key.pictures if game.key else None), lambda c: c.piece.line)
    solution = tuple(tuple(Placed(c.id, c.piece.turn) for c in line) for _, line in lines)
    return GameSet(made.letter, facts, notes, answers, solution)


def _shown(column: KeyColumn, scope: Mapping[str, object]) -> object:
    return look_up(column.shows, scope) if column.shows.startswith("=") else column.shows


def _items(found: object) -> Iterator[KeyItem]:
    if isinstance(found, list | tuple):
        yield from (item for each in found for item in _items(each))
    elif isinstance(found, Side) and found.picture and not found.text:
        yield KeyItem(None, found.picture)
    else:
        yield from map(KeyItem, _texts(found))


def _texts(found: object) -> Iterator[Message]:
    if isinstance(found, Side):
        yield from _texts(found.text)
    elif isinstance(found, Prose):
        yield _message(found)
    elif isinstance(found, Text):
        yield _message(read_prose(found))
    elif isinstance(found, str | int):
        yield Message("game.value", str(found))


def _heading(column: KeyColumn, scope: Mapping[str, object], game: GameFile) -> Message | None:
    """The title that the key gives, or else the teacher's heading, or else the game's."""
    if isinstance(column.title, Text):
        is_named = column.title.startswith("=")
        return next(_texts(look_up(column.title, scope) if is_named else column.title), None)
    found = _shown(column, scope)
    part = game.columns.get(Text(column.shows.rpartition(".")[2].lstrip("="), column.place))
    heading = found.heading if isinstance(found, Side) else None
    return next(_texts(heading or (part and part.title)), None)
