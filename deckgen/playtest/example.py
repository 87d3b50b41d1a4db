"""A few telling turns of a real game between bots, for the booklet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from deckgen.deck.secrets import Secrets
from deckgen.deck.wording import Wording
from deckgen.engine.deeds import Deed, DeedReader
from deckgen.engine.event_log import Began, Chose, Counted, Event, EventLog, TurnBegan
from deckgen.engine.ids import counter_base
from deckgen.engine.narration import EXAMPLE_WORDS, Narrator, capital
from deckgen.playtest.bots import BotKnowledge
from deckgen.playtest.games import logged_game
from deckgen.playtest.opening import Opening, opening_of, sample_run
from deckgen.rules import steps
from deckgen.rules.kernel import NOTHING, Holder
from deckgen.rules.sentences.shapes import bare
from deckgen.rules.sentences.voice import OutlineItem
from deckgen.rules.steps import Formula

MOST_READ = 200
MOST_SCENES = 6
MOST_SENTENCES = 8
MOST_PICTURED = 4
_MOST_NAMED = 5
_TIDYING = ("shuffled", "goes", "discarded", "round")
_DEALING = ("draws", "moves", "returns", "turned", "lays.down", "removed", "takes", "out")
_LAST_NUMBERED = 60
_LEAST_OPENING, _MOST_OPENING = 3, 6  # In turns.


@dataclass(frozen=True)
class Scene(OutlineItem):
    """`ids` are the cards to picture. One with no title says who is who."""

    ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Turns:
    """One turn, or several short ones in a row. What happens outside turns has the number 0."""

    place: int
    first: int
    last: int
    deeds: tuple[Deed, ...]
    phase: str = ""


def example_of_play(knowledge: BotKnowledge, wording: Wording) -> tuple[Scene, ...]:
    """Who is who, the first turns, later ones that show something new, and the end."""
    game, _ = logged_game(knowledge, sample_run(knowledge.engine.spec), 0)
    opening = opening_of(knowledge.engine, game)
    return _Example(game, wording, opening).scenes() if opening else ()


class _Example:
    def __init__(self, game: EventLog, wording: Wording, opening: Opening) -> None:
        self._game, self._board, self._wording, self._opening = game, game.board, wording, opening
        self._secret = Secrets(wording.deck).cards
        self._narrator = Narrator(game, wording, unnamed=self._secret)
        self._narrator.most_named, self._narrator.marks_cards = _MOST_NAMED, True
        self._changes = Counter(each.counter for each in game.events if isinstance(each, Counted))

    def scenes(self) -> tuple[Scene, ...]:
        turns = self._turns()
        if not turns:
            return ()
        chosen = _first_turns(turns, self._board.players)
        rest = [each for each in turns if each.place > chosen[-1].place]
        is_over = self._game.outcome == "finished"
        last = [each for each in rest[-1:] if is_over and len(each.deeds) <= MOST_SENTENCES]
        chosen += self._telling(chosen, rest[: len(rest) - len(last)], is_over)
        scenes = [self._scene(each, self._dated(each)) for each in chosen]
        if is_over:
            end = self._scene(
                last[0] if last else Turns(0, 0, 0, ()), self._say("end"), self._scores
            )
            scenes.append(replace(end, text=f"{end.text}\n{self._result()}".strip()))
        return (*self._cast(), *scenes)

    def _say(self, key: str, **values: str | int) -> str:
        return self._wording.catalogue.say(EXAMPLE_WORDS[key], **values)

    def _turns(self) -> list[Turns]:
        """Each turn, and each phase that has none. A whole trick counts as one."""
        reader, found, count = DeedReader(self._board), list[Turns](), 0
        spans = _spans(self._game.events, self._opening.events)
        reader.read(self._game.events[: self._opening.events])
        for place, (is_turn, phase, events) in enumerate(spans):
            if MOST_READ <= place < len(spans) - _MOST_OPENING * 2:
                # Whether a card starts a pile or joins one depends on all that came before.
                if any(pile.many for pile in self._board.rules.piles.values()):
                    reader.read(events)
                continue
            deeds = self._worth_telling(reader.read(events), is_turn)
            number = (count := count + 1) if is_turn and not reader.is_at_once else 0
            turns = Turns(place, number, number, deeds, phase)
            is_trick = any(deed.key in ("trick", "collects") for deed in deeds)
            while is_trick and found and self._leads_to(found[-1], turns):
                before = found.pop()
                turns = replace(turns, first=before.first, deeds=before.deeds + turns.deeds)
            found += [turns] if deeds else []
        return found

    def _leads_to(self, before: Turns, turns: Turns) -> bool:
        is_next = before.last + 1 == turns.first > 1
        is_play = [deed.key for deed in before.deeds] == ["plays"]
        return is_next and is_play and turns.last - before.first < self._board.players

    def _worth_telling(self, deeds: list[Deed], in_turn: bool) -> tuple[Deed, ...]:
        """No shuffling or dealing, and only the last value of each counter that matters."""
        latest = {each.event.counter: each for each in deeds if isinstance(each.event, Counted)}
        told: list[Deed] = []
        if len({deed.seat for deed in deeds if deed.key == "draws"}) == self._board.players > 1:
            deeds = [deed for deed in deeds if deed.key != "draws"]
        for deed in deeds:
            if isinstance(event := deed.event, Counted):
                is_news = latest[event.counter] is deed and (in_turn or event.value)
                told += [deed] if is_news and self._matters(event) else []
            elif deed.key == "draws" and told and told[-1].topic[:2] == deed.topic[:2]:
                told[-1] = replace(told[-1].joined(deed), pile=NOTHING)
            elif deed.key == "plays" and told and told[-1].topic[:2] == ("pick", deed.seat):
                # A card's opening choices are made before it moves, but people play it first.
                told.insert(-1, deed)
            elif deed.key == "shows" and told and set(deed.cards) <= set(told[-1].cards):
                continue
            elif not self._is_tidying(deed, in_turn):
                told.append(deed)
        return tuple(told)

    def _is_tidying(self, deed: Deed, in_turn: bool) -> bool:
        if deed.key in ("moves", "returns") and not self._board.sees[deed.pile]:
            return True
        return deed.key in _TIDYING or (deed.key in _DEALING and not in_turn)

    def _matters(self, event: Counted) -> bool:
        holder = self._board.program.counters[event.counter]
        counter, base = (
            self._board.rules.counters[holder.name],
            counter_base(self._board, event.counter),
        )
        if not self._narrator.is_told(holder) or base == "truth":
            return False
        if base == "number":
            is_kept = counter.title or counter.text or counter.max is not None
            return bool(is_kept) or holder.name in self._decisive
        return event.value != NOTHING and self._changes[event.counter] * 8 <= self._game.turns

    @cached_property
    def _decisive(self) -> set[str]:
        """The counters that the ending reads."""
        spec = self._board.rules.spec
        formulas = [each.when for each in (spec.win, spec.lose, spec.end) if each]
        return self._counters_in(formulas) | self._ranked

    @cached_property
    def _ranked(self) -> set[str]:
        ranking = self._board.rules.spec.ranking[:1]
        return self._counters_in([each for r in ranking if (each := r.most or r.fewest)])

    def _counters_in(self, formulas: Sequence[Formula]) -> set[str]:
        checked = self._wording.deck.rules
        assert checked
        parts = (part for formula in formulas for part in checked.terms[formula].walk())
        return {part.name for part in parts if part.op == "counter"}

    @cached_property
    def _scores(self) -> list[int]:
        counters, ranked = enumerate(self._board.program.counters), self._ranked
        return [
            number
            for number, each in counters
            if each.name in ranked and each.seat < self._sides(each.name) and each.value is None
            if self._narrator.is_told(each) and counter_base(self._board, number) == "number"
        ]

    def _sides(self, name: str) -> int:
        rules = self._board.rules
        return rules.teams if rules.is_per_team(name) else self._board.players

    def _telling(self, shown: list[Turns], rest: list[Turns], is_over: bool) -> list[Turns]:
        """Each is the turn that shows most of what has not been shown yet."""
        seen = {self._lesson(deed) for each in shown for deed in each.deeds}
        lessons = [
            (each, set(map(self._lesson, each.deeds)))
            for each in rest
            if len(each.deeds) <= MOST_SENTENCES
        ]
        found: list[Turns] = []
        while lessons and len(shown) + len(found) + is_over < MOST_SCENES:
            best, taught = max(lessons, key=lambda pair: len(pair[1] - seen))
            if taught <= seen:
                break
            found.append(best)
            seen |= taught
        return sorted(found, key=lambda each: each.place)

    def _lesson(self, deed: Deed) -> object:
        if isinstance(deed.event, Chose):
            return deed.event.branch.name
        if isinstance(deed.event, Counted):
            return self._board.program.counters[deed.event.counter].name
        if deed.key == "plays" and deed.cards:
            design = self._board.rules.designs[self._game.face[deed.cards[0]]]
            return deed.key, design.behaviour.when_played is None
        if deed.key == "lays":
            return "lays" if len(deed.cards) > 1 else ("plays", True)
        return "discards" if deed.key == "puts.discard" else deed.key

    def _dated(self, turns: Turns) -> str:
        """The title, with the round if that is not the first."""
        name, title = self._board.rules.built_in.get("round"), self._title(turns)
        counters = self._board.program.counters
        spans = _spans(self._game.events, self._opening.events)[: turns.place]
        changes = (e for _, _, events in spans for e in events if isinstance(e, Counted))
        number = max((e.value for e in changes if counters[e.counter].name == name), default=1)
        return self._say("in-round", title=title, number=number) if number > 1 else title

    def _title(self, turns: Turns) -> str:
        if any(deed.key == "trick" for deed in turns.deeds):
            return self._say("trick")
        for name, phase in self._board.rules.spec.phases.items():
            if name == turns.phase and not turns.first:
                own = phase.title and self._wording.prose(phase.title)
                return own or self._wording.name_as_title(name)
        if not turns.first:
            return self._say("start")
        if turns.first > _LAST_NUMBERED:
            return self._say("later")
        if turns.first == turns.last:
            return self._say("turn", number=turns.first)
        return self._say("turns", first=turns.first, last=turns.last)

    def _scene(self, turns: Turns, title: str, untold: Sequence[int] = ()) -> Scene:
        deeds = [
            deed
            for deed in turns.deeds
            if not (isinstance(deed.event, Counted) and deed.event.counter in untold)
        ]
        sentences = [self._tell(deed, turns) for deed in deeds[:MOST_SENTENCES]]
        sentences += [self._say("so-on")] if len(deeds) > MOST_SENTENCES else []
        return Scene("\n".join(sentences), title=title, ids=self._pictured(deeds[:MOST_SENTENCES]))

    def _tell(self, deed: Deed, turns: Turns) -> str:
        """A player's score is told as what was gained, and the total."""
        event = deed.event
        if not (isinstance(event, Counted) and event.counter in self._scores):
            return self._narrator.tell(deed)
        holder = self._board.program.counters[event.counter]
        before = self._before[turns.place].get(event.counter, self._opening.counters[event.counter])
        if holder.seat == NOTHING or not 0 < before < event.value:
            return self._narrator.tell(deed)
        player = self._narrator.owner(holder)
        return self._say("scores", player=player, gain=event.value - before, value=event.value)

    @cached_property
    def _before(self) -> list[dict[int, int]]:
        """The scores that have changed by the start of each turn or phase."""
        found: list[dict[int, int]] = [{}]
        for _, _, events in _spans(self._game.events, self._opening.events):
            changes = (each for each in events if isinstance(each, Counted))
            found.append(
                found[-1] | {e.counter: e.value for e in changes if e.counter in self._scores}
            )
        return found

    def _pictured(self, deeds: Sequence[Deed]) -> tuple[str, ...]:
        """In the order that they are told. Deeds with the fewest cards are given room first."""
        kept: set[int] = set()
        for deed in sorted(deeds, key=lambda each: len(each.cards)):
            cards = {*deed.cards, deed.onto} - {NOTHING}
            kept |= cards if len(kept | cards) <= MOST_PICTURED else set()
        told = dict.fromkeys(card for deed in deeds for card in (deed.onto, *deed.cards))
        designs = (self._board.deck.cards[self._game.face[card]] for card in told if card in kept)
        return tuple(design.id for design in designs if design not in self._secret)

    def _cast(self) -> Iterator[Scene]:
        player, listing = self._narrator.player, self._wording.catalogue.listing
        said = [self._say("cast", count=self._board.players)] if self._board.players > 1 else []
        said += [self._say("team", players=listing(map(player, each))) for each in self._teams()]
        if self._board.rules.spec.rounds and self._board.players > 1:
            said.append(self._say("dealer", player=player(self._board.players - 1)))
        for number, holder in enumerate(self._board.program.counters):
            value, base = self._opening.counters[number], counter_base(self._board, number)
            if base.startswith("trait:") and value != NOTHING and self._narrator.is_told(holder):
                said.append(self._narrator.counted(number, value))
        for holder, held in zip(self._board.program.piles, self._opening.piles, strict=True):
            is_open = self._board.rules.piles[holder.name].seen_by == "everyone"
            card = self._board.deck.cards[held[0]] if len(held) == 1 and is_open else None
            if card and holder == Holder(holder.name) and card not in self._secret:
                name = capital(self._wording.holder_title(holder.name))
                said.append(self._say("lies", name=name, card=self._wording.title(card)))
        yield from [Scene(" ".join(said))] if said else []
        for seat in self._board.seats:
            cards = [self._board.deck.cards[design] for design in self._opening.roles(seat)]
            if cards and self._secret.isdisjoint(cards):
                titles = listing(map(self._wording.title, cards))
                text = self._say("role", player=player(seat), cards=titles)
                yield Scene(text, ids=tuple(card.id for card in cards[:MOST_PICTURED]))

    def _teams(self) -> list[list[int]]:
        """Those declared, or else players whose scores rose together all through the game."""
        if self._board.rules.spec.cooperative:
            return []
        if count := self._board.rules.teams:
            return [list(self._board.seats[team::count]) for team in range(count)]
        histories: dict[int, list[tuple[int, int]]] = {number: [] for number in self._scores}
        turn = 0
        for event in self._game.events:
            turn += isinstance(event, TurnBegan)
            if isinstance(event, Counted) and event.counter in histories:
                histories[event.counter].append((turn, event.value))
        teams: dict[object, list[int]] = {}
        for number, history in histories.items():
            teams.setdefault(tuple(history), []).append(self._board.program.counters[number].seat)
        are_teams = len(teams) > 1 and all(len(seats) > 1 for seats in teams.values())
        return list(teams.values()) if are_teams and self._changes.total() > 10 else []

    def _result(self) -> str:
        """What decided the game, and who won."""
        game, player, book = self._game, self._narrator.player, self._wording.rulebook
        said = [self._narrator.counted(n, game.counters[n]) for n in self._scores]
        said = [self._say("totals"), *said] if len(said) > 1 else said
        said += self._cards_counted()
        if book and len(game.winners) == 1 and not self._board.rules.spec.ranking:
            is_by_win = not any(
                isinstance(s, steps.Win | steps.Lose) for s in self._board.rules.all_steps
            )
            said += (
                [book.how_it_ended(player(game.winners[0]))]
                if is_by_win and not self._board.rules.spec.lose
                else []
            )
        losers = [seat for seat in self._board.seats if seat not in game.winners]
        last = (
            [self._say("loses", player=player(losers[0]))]
            if len(losers) == 1 < len(game.winners)
            else []
        )
        return "\n".join(filter(None, [*said, self._narrator.ending(), *last]))

    def _cards_counted(self) -> list[str]:
        """Where players are ranked by how many cards they have in a pile."""
        checked, ranking = self._wording.deck.rules, self._board.rules.spec.ranking
        formula = (ranking[0].most or ranking[0].fewest) if ranking else None
        measure = checked.terms[formula] if checked and formula else None
        name = bare(measure.args[0]).name if measure and measure.op == "size" else None
        return [
            self._say("holds", player=self._narrator.owner(holder), count=len(cards))
            for holder, cards in zip(self._board.program.piles, self._game.piles, strict=True)
            if holder.name == name and 0 <= holder.seat < self._sides(holder.name)
        ]


def _spans(events: list[Event], start: int) -> list[tuple[bool, str, list[Event]]]:
    """The events from `start` on, cut where a turn or phase begins."""
    phase = next((each.name for each in reversed(events[:start]) if isinstance(each, Began)), "")
    spans: list[tuple[bool, str, list[Event]]] = [(False, phase, [])]
    for event in events[start:]:
        if isinstance(event, Began):
            phase = event.name if event.level == "phase" else ""
        if isinstance(event, Began | TurnBegan):
            spans.append((isinstance(event, TurnBegan), phase, []))
        spans[-1][2].append(event)
    return spans


def _first_turns(turns: list[Turns], players: int) -> list[Turns]:
    """Once round the table. A turn of one sentence shares its scene with the next."""
    found: list[Turns] = []
    is_open = False
    for each in turns:
        if each.first > min(max(players, _LEAST_OPENING), _MOST_OPENING) and found:
            break
        deeds = found[-1].deeds + each.deeds if found else ()
        is_alike = bool(found) and (found[-1].phase, not found[-1].first) == (
            each.phase,
            not each.first,
        )
        if is_alike and (is_open or not each.first) and len(deeds) <= MOST_SENTENCES:
            found[-1] = replace(each, first=found[-1].first, deeds=deeds)
        elif not each.first and any(shown.phase == each.phase for shown in found):
            break
        elif len(found) < MOST_SCENES // 2:
            found.append(each)
        else:
            break
        is_open = len(each.deeds) == 1
    return found
