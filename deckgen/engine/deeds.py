"""Read a game's events as a person at the table would: who played, drew, paid or took what."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from deckgen.engine import event_log as c
from deckgen.engine.ids import cards_in
from deckgen.engine.setup import Setup
from deckgen.rules import steps
from deckgen.rules.kernel import NOTHING, Branch
from deckgen.rules.model import BOX

# Deeds that are told once for all their cards, when one follows another.
_JOINED = ("draws", "plays", "discards", "turns", "hint")

_SILENT = (steps.Require, steps.Set, steps.Add)


@dataclass(frozen=True)
class Deed:
    """What one sentence tells. `cards` are those that were seen, and `hidden` counts the rest."""

    key: str
    seat: int = NOTHING
    cards: tuple[int, ...] = ()
    hidden: int = 0
    other: int = NOTHING
    pile: int = NOTHING
    # The card that these were played on, or captured with.
    onto: int = NOTHING
    # What was chosen or came up, each with its type in the rules.
    values: tuple[tuple[int, str], ...] = ()
    event: c.Event | None = None

    def joined(self, other: "Deed") -> "Deed":
        return replace(self, cards=self.cards + other.cards, hidden=self.hidden + other.hidden)

    @property
    def topic(self) -> tuple[str, int, int, int]:
        return self.key, self.seat, self.other, self.pile


class DeedReader:
    """Remembers what it has read, so give it events in order. With no `seat`, all is seen."""

    def __init__(self, board: Setup, seat: int | None = None) -> None:
        self._board, self._seat, self._piles = board, seat, board.program.piles
        rules = board.rules
        self._discards = {"discard", *(design.behaviour.discard_to for design in rules.designs)}
        self._stacks = stacks(board)
        self._only_plays = not any(isinstance(step, steps.Discard) for step in rules.all_steps)
        self._actor = NOTHING
        # Whether everyone acts together in this phase, so that its turns are nobody's.
        self.is_at_once = False
        # What the last choices will do, once their cards move.
        self._announced: dict[int, Deed] = {}
        self._is_optional = self._in_turn = self._trick_won = False
        self._roles = {name: role for role, name in rules.built_in.items()}
        self._values: dict[int, int] = {}
        # Cards that were told when they were shown, and have yet to move.
        self._told: set[int] = set()
        # Who last gave each card away. They are reminded of it, and nobody is shown anything.
        self._givers: dict[int, int] = {}
        self._tops: dict[int, int] = {}
        self._where: dict[int, int] = {}

    def read(self, events: Iterable[c.Event]) -> list[Deed]:
        deeds: list[Deed] = []
        for are_moves, run in groupby(events, lambda event: isinstance(event, c.Moved)):
            if are_moves:
                found = self._moves([event for event in run if isinstance(event, c.Moved)])
            else:
                found = (deed for event in run if (deed := self._deed(event)))
            for deed in found:
                merged = _merged(deeds[-1], deed) if deeds else None
                deeds[len(deeds) - bool(merged) :] = [merged or deed]
        return deeds

    def _sees(self, mask: int) -> bool:
        return self._seat is None or bool(mask >> self._seat & 1)

    def _deed(self, event: c.Event) -> Deed | None:
        match event:
            case c.TurnBegan():
                self._actor = NOTHING if self.is_at_once else event.seat
                self._is_optional = False
                self._announced.clear()
                self._told.clear()
                self._in_turn = True
            case c.Began():
                self._actor, self._in_turn = NOTHING, False
                phases = self._board.rules.spec.phases.items()
                script = steps.walk(s for name, p in phases if name == event.name for s in p.do)
                verbs = set(map(type, script))
                self.is_at_once = steps.AtOnce in verbs and not verbs & {steps.Turns, steps.Tricks}
            case c.TrickWon():
                self._trick_won = True
                return Deed("trick", event.seat)
            case c.Flipped() if event.up:
                return Deed(
                    "turned" if self._actor == NOTHING else "turns", self._actor, event.cards
                )
            case c.Flipped():
                return Deed("turned.back", hidden=len(event.cards))
            case c.Told() if self._sees(event.seen_by):
                return Deed("hint", event.seen_by.bit_length() - 1)
            case c.Chose() if event.node.secret:
                self._actor = NOTHING
                return self._choice(event) if self._seat in (None, event.seat) else None
            case c.Chose():
                self._actor = NOTHING if self.is_at_once else event.seat
                return self._choice(event)
            case c.Paid():
                self._announced |= dict.fromkeys(event.cards, Deed("pays", event.seat, event=event))
            # A card is named when it moves, to those who then see it.
            case c.Picked() if event.values == "verdict":
                return Deed("right" if event.value else "wrong")
            case c.Picked() if event.values not in ("card", "group"):
                key = "die" if event.values == "die" else "chance"
                return Deed(key, values=((event.value, event.values),))
            case c.Shuffled():
                self._tops.pop(event.pile, None)
                return Deed("shuffled", pile=event.pile)
            case c.Revealed() if self._is_reminder(event):
                return None
            case c.Revealed() if self._sees(event.seen_by):
                return self._shown(event.cards)
            case c.Counted() if self._sees(self._board.sees_counter[event.counter]):
                return self._counted(event)
            case c.Prevented():
                return Deed("prevented")
            case c.Lost():
                return Deed("lost", event.seat)
        return None

    def _is_reminder(self, event: c.Revealed) -> bool:
        givers = {self._givers.pop(card, NOTHING) for card in event.cards}
        return len(givers) == 1 and NOTHING not in givers and event.seen_by == 1 << givers.pop()

    def _counted(self, event: c.Counted) -> Deed | None:
        """The built-in counters are told as what they mean."""
        holder, value = self._board.program.counters[event.counter], event.value
        rose = value > self._values.get(event.counter, 0)
        self._values[event.counter] = value
        match self._roles.get(holder.name):
            case None:
                return Deed("counted", event=event)
            case "round":
                return Deed("round", values=((value, "number"),))
            case "reversed" if self._in_turn:
                return Deed("reversed")
            case "skips" if rose:
                return Deed("skipped", holder.seat)
            case "out" if rose:
                return Deed("out", holder.seat)
        return None

    def _choice(self, event: c.Chose) -> Deed | None:
        """Declining is never told: that a player was asked would give their hand away."""
        branch, seat, step = event.branch, event.seat, event.node.step
        if isinstance(step, steps.May):
            self._is_optional = branch.name == "yes"
        if branch.plays:
            key = "react" if event.node.purpose == "react" else "plays"
            self._announced |= dict.fromkeys(cards_in(event.value, branch.values), Deed(key, seat))
            return None
        if branch.values == "card" and (self._is_optional or isinstance(step, steps.Discard)):
            self._announced[event.value] = Deed("discards", seat)
        if branch.values == "player" and not branch.move:
            for card, deed in self._announced.items():
                if deed == Deed("plays", seat):
                    self._announced[card] = Deed("plays.at", seat, other=event.value)
                    return None
        is_named = branch.among is not None and branch.values not in ("card", "group", "position")
        values = ((event.value, branch.values),) if is_named else ()
        if branch.move and not _speaks_for_itself(branch):
            return Deed("move", seat, values=values, event=event)
        return Deed("pick", seat, values=values) if values else None

    def _shown(self, cards: tuple[int, ...]) -> Deed:
        if len(cards) == 1 and (deed := self._announced.pop(cards[0], None)):
            self._told.add(cards[0])
            return replace(deed, cards=cards)
        piles = (self._where.get(card) for card in cards)
        owners = {NOTHING if pile is None else self._piles[pile].seat for pile in piles}
        owner = owners.pop() if len(owners) == 1 else NOTHING
        return Deed("revealed" if owner == NOTHING else "shows", owner, cards)

    def _moves(self, moves: list[c.Moved]) -> Iterator[Deed]:
        moves = _without_detours(moves, self._board.pile(BOX))
        sources: dict[int, set[int]] = {}
        for move in moves:
            sources.setdefault(move.target, set()).add(self._piles[move.source].seat)
        found: dict[object, Deed] = {}
        occupied = set(self._tops)
        for move in moves:
            deed = self._moved(move, from_several=len(sources[move.target] - {NOTHING}) > 1)
            self._givers[move.card] = deed.seat if deed.key == "gives" else NOTHING
            if deed.key == "lays" and deed.pile == NOTHING and move.target in occupied:
                deed = replace(deed, key="adds")
            is_seen = self._sees(move.seen_by)
            if move.card in self._told:
                self._told.remove(move.card)
            elif not self._trick_won:
                deed = replace(deed, cards=(move.card,)) if is_seen else replace(deed, hidden=1)
                found[deed.topic] = found[deed.topic].joined(deed) if deed.topic in found else deed
            self._tops.pop(move.source, None)
            self._tops[move.target], self._where[move.card] = move.card, move.target
        self._is_optional = self._trick_won = False
        yield from found.values()

    def _moved(self, move: c.Moved, from_several: bool) -> Deed:
        end = self._piles[move.target]
        deed = self._announced.pop(move.card, None)
        if deed and deed.key == "discards":
            key = "discards.optional" if self._is_optional else deed.key
            deed = replace(deed, key=key) if end.name in self._discards else None
        if deed is None:
            if end.seat != NOTHING and self._board.rules.is_per_team(end.name):
                deed = Deed("goes", pile=move.target)
            elif end.seat != NOTHING:
                deed = self._to_player(move, from_several)
            else:
                deed = self._to_table(move)
        if deed.key == "plays" and not self._is_open(move.target):
            return replace(deed, key="lays.down")
        if deed.key == "plays" and end.name in self._stacks:
            return replace(deed, onto=self._tops.get(move.target, NOTHING))
        return deed

    def _is_open(self, pile: int) -> bool:
        return self._board.sees[pile] == self._board.everyone

    def _to_player(self, move: c.Moved, from_several: bool) -> Deed:
        start, end = self._piles[move.source], self._piles[move.target]
        seat, was_face_down = end.seat, not self._board.sees[move.source]
        if from_several and self._is_open(move.source):
            return Deed("collects", seat)
        if start.seat not in (NOTHING, seat):
            if self._actor == seat:
                return Deed("takes.from", seat, other=start.seat)
            return Deed("gives", start.seat, other=seat)
        if was_face_down and self._board.is_spread[move.source]:
            return Deed("takes", seat)
        if was_face_down:
            if start.seat == seat and self._is_open(move.target):
                return Deed("turns", seat)
            return Deed("draws", seat, pile=move.source)
        if start.seat == NOTHING and start.name in self._discards and end.name == "hand":
            return Deed("takes.discard", seat)
        if start.seat == NOTHING or end.name == "hand":
            key = "takes" if self._board.sees[move.target] else "collects"
            return Deed(key, seat, pile=NOTHING if end.name == "hand" else move.target)
        if start.name == "hand":
            is_open = self._is_open(move.target)
            is_played = self._board.rules.piles[end.name].limit or (is_open and self.is_at_once)
            key = "plays" if is_played else "lays" if is_open else "lays.down"
            return Deed(key, seat, pile=NOTHING if is_played else move.target)
        return Deed("moves", seat, pile=move.target)

    def _to_table(self, move: c.Moved) -> Deed:
        start, end = self._piles[move.source], self._piles[move.target]
        seat = self._actor if start.seat == NOTHING else start.seat
        if end.name == BOX:
            return Deed("removed")
        if not self._board.sees[move.source] and self._is_open(move.target):
            return Deed("turned" if seat == NOTHING else "turns", seat)
        if end.name in self._discards:
            if start.seat == NOTHING or (not self._in_turn and start.name != "hand"):
                return Deed("discarded")
            is_played = start.name == "hand" and self._only_plays
            return Deed("plays" if is_played else "puts.discard", seat)
        if start.name == "hand":
            return Deed("lays" if self._board.rules.piles[end.name].many else "plays", seat)
        if seat == NOTHING or (start.seat == NOTHING and not self._is_open(move.target)):
            return Deed("goes", pile=move.target)
        is_home = start.seat != NOTHING and move.target == self._board.where[move.card]
        return Deed("returns" if is_home else "moves", seat, pile=move.target)


def stacks(board: Setup) -> set[str]:
    """The piles whose top card some rule asks for."""
    checked = board.deck.rules
    assert checked
    parts = (part for term in checked.terms.values() for part in term.walk())
    tops = (part.args[0] for part in parts if part.op in ("top", "top_few"))
    return {name for cards in tops if cards.op == "contents" for name in cards.args[0].type.piles}


def _speaks_for_itself(branch: Branch) -> bool:
    """Whether a move only draws or moves cards, which is told anyway."""
    script = branch.move.do if branch.move else ()
    acts = [step for step in script if not isinstance(step, _SILENT)]
    acts = acts[1:] if branch.values == "group" else acts
    return bool(acts) and isinstance(acts[0], steps.Draw | steps.Transfer | steps.Play)


def _merged(first: Deed, second: Deed) -> Deed | None:
    if first.key in _JOINED and first.topic == second.topic and second.onto == NOTHING:
        return first.joined(second)
    if {first.key, second.key} == {"discards", "puts.discard"} and first.seat == second.seat:
        return replace(first.joined(second), key="discards")
    taken, laid = sorted((first, second), key=lambda deed: deed.key.startswith("lays"))
    is_capture = taken.key in ("takes", "collects") and laid.key in ("lays", "lays.down")
    if is_capture and taken.topic[1:] == laid.topic[1:] and taken.pile != NOTHING:
        is_one_card = len(laid.cards) == 1 and not laid.hidden
        return replace(taken, key="captures", onto=laid.cards[0]) if is_one_card else None
    if first.key in ("move", "pick") and (second.key, second.seat) == ("pick", first.seat):
        return replace(first, values=first.values + second.values)
    return None


def _without_detours(moves: list[c.Moved], box: int) -> list[c.Moved]:
    """Cards that are swapped wait in the box for a moment."""
    direct: list[c.Moved] = []
    waiting: dict[int, c.Moved] = {}
    for move in moves:
        if move.target == box:
            waiting[move.card] = move
        elif first := waiting.pop(move.card, None):
            direct.append(c.Moved(move.card, first.source, move.target, move.seen_by))
        else:
            direct.append(move)
    return [move for move in (*direct, *waiting.values()) if move.source != move.target]
