"""Saved games. A record holds its deck, and names each decision and chance outcome by id."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from deckgen.deck.load import build_deck
from deckgen.diagnostics import DeckError, Place, Problems, SourceFile, failure
from deckgen.engine.engine import Engine
from deckgen.engine.event_log import Chose, Event, EventLog, Fate, Paid, Picked, Shuffled
from deckgen.engine.ids import Named, cards_in, copy_id, holder_id, result_of, value_id
from deckgen.rules import kernel as k
from deckgen.source.files import read_source
from deckgen.source.values import Entries, placed, plain

FORMAT = 1
# With more cards shuffled or picked, a record would be too big to read, and gives the seed instead.
_MOST_CHANCES = 200_000

_DAMAGED = "use the file exactly as `deckgen play --record` or `deckgen check` saved it."


def record_of(game: EventLog) -> bytes:
    """JSON with one step to a line, so that a diagnostic can point at it."""
    deck = game.board.deck
    head = {"format": FORMAT, "name": deck.name, "players": game.board.players}
    head |= {"result": result_of(game), "deck": plain(deck.source)}
    events = game.events + game.withheld
    chances = (len(e.cards) if isinstance(e, Shuffled) else isinstance(e, Picked) for e in events)
    if game.first_seed is not None and sum(chances) > _MOST_CHANCES:
        head["seed"] = game.first_seed
        events = [event for event in events if isinstance(event, Chose | Paid)]
    steps = filter(None, (_step(game, event) for event in events))
    lines = [f"{_json(key)}: {_json(value)}," for key, value in head.items()]
    lines += ['"steps": [', ",\n".join(map(_json, steps)), "]"]
    return "\n".join(["{", *lines, "}\n"]).encode()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _step(game: EventLog, event: Event) -> dict[str, object] | None:
    board = game.board
    match event:
        case Chose():
            value = {"value": _name(game, event.value, event.branch.values)}
            step = {"seat": event.seat + 1, "move": event.branch.name}
            return step | value if event.branch.among else step
        case Paid():
            return {"seat": event.seat + 1, "pay": [copy_id(board, card) for card in event.cards]}
        case Shuffled():
            order = [copy_id(board, card) for card in reversed(event.cards)]
            return {"shuffle": holder_id(board.program.piles[event.pile]), "order": order}
        case Picked():
            return {"random": _name(game, event.value, event.values)}
    return None


def _name(game: EventLog, value: int, base: str) -> Named | list[str]:
    if base == "group":
        return [copy_id(game.board, card) for card in cards_in(value, base)]
    return copy_id(game.board, value) if base == "card" else value_id(game, value, base)


class Replay(Fate):
    """Reading raises DeckError if the file is no record. `game` then stands before its set-up.

    With an `engine`, it is played under those rules, and not the ones that were saved with it.
    """

    def __init__(self, path: Path, engine: Engine | None = None) -> None:
        self._file = read_source(path.absolute(), Problems())
        record = _parse(self._file)
        source = placed(record["deck"], Place(SourceFile(self._file.path)))
        assert isinstance(source, Entries)
        self.engine = engine or Engine(
            build_deck(source, record["name"], Problems(), pictures=False)
        )
        if record["players"] not in self.engine.spec.players.counts:
            raise failure("record", "the rules are not for so many players", source.place, _DAMAGED)
        seed = record.get("seed")
        chance = (seed, None) if isinstance(seed, int) else (0, self)
        self.game = EventLog(self.engine, record["players"], *chance)
        self._steps: list[Any] = record["steps"]
        self._taken = 0

    def play(self) -> EventLog:
        """Raises DeckError where a step does not fit, or a rule fails as it did at the time."""
        game = self.game.start()
        while self._taken < len(self._steps):
            step = self._next("seat")
            if game.outcome or step["seat"] != game.player + 1:
                raise self._misfit()
            if isinstance(game.site.node, k.Choose):
                self._choose(step, game.site.node)
            else:
                paid = self._cards(step.get("pay"), game.purse)
                if sum(map(game.worths().__getitem__, paid)) < game.bill:
                    raise self._misfit()
                game.pay(paid)
        return game

    def order(self, cards: Sequence[int]) -> list[int]:
        ordered = self._cards(self._next("order")["order"], cards)
        if len(ordered) != len(cards):
            raise self._misfit()
        return ordered[::-1]

    def pick(self, among: Sequence[int], values: str) -> int:
        name = self._next("random")["random"]
        return self._first(value for value in among if _name(self.game, value, values) == name)

    def _choose(self, step: dict[str, Any], node: k.Choose) -> None:
        game = self.game
        index = self._first(
            index
            for index, (number, value) in enumerate(game.options)
            if node.branches[number].name == step.get("move")
            and _name(game, value, node.branches[number].values) == step.get("value")
        )
        game.choose(game.options[index])

    def _cards(self, names: object, among: Sequence[int]) -> list[int]:
        cards = {copy_id(self.game.board, card): card for card in among}
        with suppress(KeyError, TypeError):
            if isinstance(names, list):
                return [cards.pop(name) for name in names]
        raise self._misfit()

    def _first(self, matches: Iterator[int]) -> int:
        for match in matches:
            return match
        raise self._misfit()

    def _next(self, key: str) -> dict[str, Any]:
        self._taken += 1
        step = self._steps[self._taken - 1] if self._taken <= len(self._steps) else None
        if not isinstance(step, dict) or key not in step:
            raise self._misfit()
        return step

    def _misfit(self) -> DeckError:
        lines = self._file.text.split("\n")
        line = lines.index('"steps": [') + 1 + self._taken if '"steps": [' in lines else 1
        message = f"step {self._taken} of this record cannot happen under its rules"
        return failure("record", message, Place(self._file, line), _DAMAGED)


def _parse(file: SourceFile) -> dict[str, Any]:
    try:
        record = json.loads(file.text)
    except (ValueError, RecursionError) as error:
        place = Place(file, getattr(error, "lineno", 1), getattr(error, "colno", 1))
        raise failure("record", "this is not a saved game", place, _DAMAGED) from None
    version = record.get("format") if isinstance(record, dict) else None
    if isinstance(version, int) and version > FORMAT:
        message = f"this game was saved in format {version}, and this deckgen reads {FORMAT}"
        raise failure("format", message, Place(file), "install a newer deckgen.")
    shape = {"name": str, "players": int, "deck": dict, "steps": list}
    if version != FORMAT or not all(isinstance(record.get(k), t) for k, t in shape.items()):
        raise failure("record", "this is not a saved game", Place(file), _DAMAGED)
    if _depth(record["deck"]) > 200:
        raise failure("limit", "this record is nested too deeply", Place(file), _DAMAGED)
    return dict(record)


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [v for each in level for v in (each.values() if isinstance(each, dict) else each)]
    return depth
