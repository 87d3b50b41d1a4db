"""Check a table's rows for a game, and make the source of its deck from them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from deckgen.deck.games.arranging import jumbled, letter, set_color, share_out, split
from deckgen.deck.games.finished import ENDS, is_finished, pairs_of
from deckgen.deck.games.handouts import MadeCard, MadeSet, ready_made
from deckgen.deck.games.library import find_game, folders_of, read_game
from deckgen.deck.games.model import ReadyMade
from deckgen.deck.games.pieces import Batch, Filler, use
from deckgen.deck.games.rows import part_in_headings, rows_of
from deckgen.deck.games.schema import GameFile
from deckgen.deck.games.tools import CHECKS, MEANS
from deckgen.deck.limits import MAX_CARDS, too_many_cards
from deckgen.deck.schema import GameChoice
from deckgen.deck.spreadsheet.context import TableContext, section, text_of
from deckgen.deck.spreadsheet.reading import TableReading
from deckgen.diagnostics import Place, Problems, SourceFile, failure
from deckgen.source.validation import validate
from deckgen.source.values import Entries, Text, Value, merge, placed, short_form, texts_in

_FEWEST_EACH = 2


@dataclass(frozen=True)
class ChosenGame:
    name: str
    file: GameFile
    pupils: int | None
    seed: int
    # Its own, and those of the games that it extends.
    folders: tuple[Path, ...] = ()


@dataclass(frozen=True)
class MadeGame:
    """`base` has the keys that the game gives a deck, which the deck's own come before."""

    base: Entries
    cards: Entries
    ready_made: ReadyMade


def choose_game(
    deck: Entries, keys: Mapping[str, str], home: Path, problems: Problems
) -> ChosenGame | None:
    """The game that `keys` or else the deck names. Raises DeckError or UsageError."""
    if "game" not in deck and "game" not in keys:
        return None
    given = {name: value for name, value in deck.items() if name in GameChoice.names()}
    given |= {name: Text(keys[name], deck.place) for name in ("pupils", "seed") if name in keys}
    if (choice := validate(GameChoice, Entries(given.items(), deck.place), problems)) is None:
        raise problems.as_error()
    if choice.game is None and "game" not in keys:
        return None
    changes = short_form("name", choice.game or Entries((), deck.place))
    assert isinstance(changes, Entries)
    name = keys.get("game", changes.get("name"))
    if not isinstance(name, str):
        mend = "write `game: pairs`, or put `name: pairs` under it."
        raise failure("missing-key", "this game has no name", changes.place, mend)
    path = find_game(name, home)
    # The deck's changes are to its own game, and may make no sense in another.
    is_own = str(changes.get("name", name)).lower() == name.lower()
    file = read_game(path, problems, changes.without(["name"]) if is_own else None)
    return ChosenGame(path.parent.name, file, choice.pupils, choice.seed, folders_of(path))


def checked_rows(game: ChosenGame, table: TableReading, context: TableContext) -> Batch:
    """The whole list. Raises DeckError, with all that is wrong in it."""
    file, problems = game.file, context.problems
    whole = Batch(file, rows_of(table, file, problems), problems, str(game.seed), context.language)
    # Any table could be read in that way.
    whole.looks_meant = not any(part_in_headings(sheet, file) for sheet in table.sheets)
    if file.finished and is_finished(whole.rows, file.finished):
        whole.rows, whole.is_ordered = pairs_of(whole.rows, file.finished, problems), True
        problems.raise_errors()
        if not any(entry.use == "chain" for entry in file.make.values()):
            whole.rows = [row for row in whole.rows if not row.values[ENDS]]
            whole.is_ordered = False
    for check in file.checks if whole.rows else ():
        use(check, CHECKS, whole)
    _check_count(whole, Place(SourceFile(table.path)))
    problems.raise_errors()
    return whole


def make_game(game: ChosenGame, table: TableReading, context: TableContext) -> MadeGame:
    """Raises DeckError."""
    whole, limits = checked_rows(game, table, context), game.file.rows
    most = len(whole.rows) if whole.is_ordered else limits.most
    together = limits.together and whole.column(limits.together)
    if not game.file.make:
        mend = "put a sort of card under `make`."
        raise failure("missing-key", "this game makes no cards", game.file.place, mend)
    batches = split(whole.rows, most, together, limits.spread)
    maker = _Maker(game, context.deck, len(batches))
    sets = [maker.make(index, replace(whole, rows=rows)) for index, rows in enumerate(batches)]
    _check_pictures(whole, maker.cards)
    context.problems.raise_errors()
    made = ready_made(game.name, game.folders, whole, sets, context.deck)
    return MadeGame(maker.base(sets[0].batch), maker.cards, made)


def _check_count(whole: Batch, start: Place) -> None:
    count, limits = len(whole.rows), whole.game.rows
    place = _last_place(whole) if whole.rows else start
    has = f"this list has {count} row{'s' * (count != 1)} to play with"
    if count < limits.least:
        message = f"{has}, and the game cannot be made with fewer than {limits.least}"
        whole.problems.error("too-few-rows", message, place, f"add {limits.least - count} or more.")
    elif count < limits.enough:
        fate = "is too few for bots to try" if count < limits.to_play else "makes a very short game"
        mend = f"add {limits.enough - count} more, to have the {limits.enough} that it is made for."
        whole.problems.warn("too-few-rows", f"{has}, which {fate}", place, mend)


def _check_pictures(whole: Batch, cards: Entries) -> None:
    """A game's cards may have no place for the pictures of some column."""
    printed = {(text, text.place) for text in texts_in(cards)}
    for name in whole.game.columns:
        sides = (row.sides.get(name) for row in whole.rows)
        pictures = [(side.picture, side.picture.place) for side in sides if side and side.picture]
        if pictures and printed.isdisjoint(pictures):
            message = f"this game has no place for a picture of the `{name}`, so it is not printed"
            whole.problems.warn("ignored", message, pictures[0][1], "remove these pictures.")


def _last_place(batch: Batch) -> Place:
    return max((row.place for row in batch.rows), key=lambda place: place.row)


def _merged(backs: Iterable[Value | None], place: Place) -> Entries:
    merged = Entries((), place)
    for back in (short_form("title", each) for each in backs if each):
        assert isinstance(back, Entries)
        merged = merge(merged, back)
    return merged


class _Maker:
    def __init__(self, game: ChosenGame, deck: Entries, set_count: int) -> None:
        self._game, self._deck, self._set_count = game, deck, set_count
        self._filler = Filler()
        self._taken = Counter[str]()
        self.cards = Entries((), deck.place)

    def make(self, index: int, batch: Batch) -> MadeSet:
        """One set's cards are added to `cards`, jumbled."""
        file, name = self._game.file, letter(index) if self._set_count > 1 else ""
        batch.seed, batch.pupils = f"{self._game.seed}/{index}", self._game.pupils
        batch.facts = batch.facts | {"rows": len(batch.rows), "sets": self._set_count}
        batch.facts |= {"long_list": int(self._set_count > 1)}
        pieces = {kind: use(entry, MEANS, batch) for kind, entry in file.make.items()}
        count = sum(len(found) for kind, found in pieces.items() if file.make[kind].jumble)
        seats = self._seats(batch)
        shares = share_out(count or 1, seats, batch.pupils)
        batch.facts = {"cards": count, "seats": seats} | shares | batch.facts
        self._check_class(batch, count)
        base = self.base(batch)
        made: dict[Text, list[MadeCard]] = {}
        for kind, found in pieces.items():
            made[kind] = []
            for piece in found:
                scope = self._scope(batch) | dict(piece.values)
                entry = self._filler.fill(file.make[kind].card, scope, piece.place)
                if not isinstance(entry, Entries):
                    mend = "write the card's keys under it, such as `title: =first`."
                    raise failure("invalid", "this is not a card", file.make[kind].place, mend)
                if name:
                    self._mark(entry, index, base)
                card_id = self._id("-".join(filter(None, (name.lower(), kind, piece.id))))
                made[kind].append(MadeCard(card_id, piece, scope, entry))
        mixed = [card for kind, cards in made.items() if file.make[kind].jumble for card in cards]
        order = jumbled([card.piece.ties for card in mixed], batch.random("sheet"))
        plain = [c for kind, cards in made.items() if not file.make[kind].jumble for c in cards]
        printed = [*plain, *(mixed[n] for n in order)]
        for card in printed:
            self.cards[Text(card.id, card.piece.place)] = card.entry
        if len(self.cards) > MAX_CARDS:
            raise too_many_cards(batch.rows[-1].place)
        return MadeSet(name, batch, made, [mixed[n] for n in order] or plain)

    def base(self, batch: Batch) -> Entries:
        file = self._game.file
        template = file.deck or Entries((), file.place)
        base = self._filler.fill(template, self._scope(batch), file.place)
        if not isinstance(base, Entries):
            mend = "write keys of a deck under it, such as `color: teal`."
            raise failure("invalid", "this is not a deck", file.place, mend)
        if len(batch.rows) < file.rows.to_play and not section(self._deck, "rules"):
            base.pop("rules", None)
        if self._set_count > 1:
            base[Text("back", base.place)] = _merged(
                [base.get("back"), placed({"corner": letter(0)}, base.place)], base.place
            )
        return base

    def _seats(self, batch: Batch) -> int:
        """The most who can share this set, or 0 if it is for the whole class."""
        limits, rows = self._game.file.rows, len(batch.rows)
        most = text_of(section(self._deck, "rules").get("players", batch.game.takes), "max")
        if not (most.isdecimal() and len(most) < 4):
            return min(limits.players or 0, max(2, rows // limits.each_player))
        if (needed := int(most) * min(limits.each_player, _FEWEST_EACH)) > rows:
            message, mend = f"{rows} rows are too few for {most} players", f"add {needed - rows}."
            batch.problems.warn("too-few-rows", message, _last_place(batch), mend)
        return int(most)

    def _check_class(self, batch: Batch, cards: int) -> None:
        if self._game.file.rows.each_pupil and (pupils := batch.pupils or 0) > cards:
            message = f"{cards} cards are too few for {pupils} pupils to have one each"
            mend = f"add {pupils - cards} more, or let pupils share, as the rules sheet says."
            batch.problems.warn("too-few-rows", message, _last_place(batch), mend)

    def _scope(self, batch: Batch) -> dict[str, object]:
        file = self._game.file
        game = {"title": file.title, "about": file.about}
        return {**dict.fromkeys(file.columns), **batch.facts, "words": file.words, "game": game}

    def _id(self, wanted: str) -> str:
        self._taken[name := wanted[:72]] += 1
        return name if self._taken[name] == 1 else self._id(f"{name[:64]}-{self._taken[name]}")

    def _mark(self, entry: Entries, index: int, base: Entries) -> None:
        """A set has a letter on both sides and a colour. Only the first is played by bots."""
        place, marks = entry.place, {"corner": letter(index)}
        if index:
            marks["color"] = set_color(index, text_of(merge(base, self._deck), "color"))
        backs = [entry["back"]] if "back" in entry else [base.get("back"), self._deck.get("back")]
        back = _merged([*backs, placed(marks, place)], place)
        if index and isinstance(self._deck.get("rules", base.get("rules")), Entries):
            marks["starts_in"] = "box"
        entry |= {Text(k, place): Text(v, place) for k, v in marks.items() if k not in entry}
        # The first set has the deck's own back, by which bots know that its cards look alike.
        if index or "back" in entry:
            entry[Text("back", place)] = back
