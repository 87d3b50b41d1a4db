"""Tell a game's events in the deck's own words, as one seat saw them or with nothing hidden."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property

from deckgen.deck.model import Card
from deckgen.deck.wording import Wording
from deckgen.engine import event_log as c
from deckgen.engine.deeds import Deed, DeedReader
from deckgen.engine.ids import counter_base, value_id
from deckgen.engine.position import Position
from deckgen.messages import messages
from deckgen.rules import steps
from deckgen.rules.kernel import NOTHING, Branch, Holder
from deckgen.rules.sentences.voice import OutlineItem

MOST_NAMED = 13

_WORDS = messages(
    "narration",
    {
        "player": "Player {seat}",
        "setup": "Set-up",
        "turn": "Turn {number}: {player}",
        "turn.number": "Turn {number}",
        "shared": "the {name}",
        "owned": "{player}’s {name}",
        "valued": "the {name} for {value}",
        "cards": ("{count} card", "{count} cards"),
        "copies": "{count} × {card}",
        "worth": "{card} ({amount} {unit})",
        "nothing": "nothing",
        "yes": "yes",
        "no": "no",
        "move": "{player} chooses “{move}”.",
        "move.value": "{player} chooses “{move}”: {value}.",
        "pick": "{player} chooses {value}.",
        "then": "{first}, and then {second}",
        "chance": "Chance picks {value}.",
        "react": "{player} answers with {cards}.",
        "pays": "{player} pays a cost of {amount} with {cards}.",
        "draws": "{player} draws {cards}.",
        "draws.from": "{player} draws {cards} from the {pile}.",
        "takes": "{player} takes {cards}.",
        "takes.discard": "{player} takes {cards} from the discard pile.",
        "takes.from": "{player} takes {cards} from {other}.",
        "gives": "{player} gives {cards} to {other}.",
        "captures": "{player} plays {top} and takes {cards} with it.",
        "collects": "{player} collects {cards}.",
        "plays": "{player} plays {cards}.",
        "plays.at": "{player} plays {cards} against {other}.",
        "plays.onto": "{player} plays {cards} on {top}.",
        "lays": "{player} lays down {cards}.",
        "adds": "{player} adds {cards} to cards that are already down.",
        "lays.down": "{player} puts {cards} face down.",
        "discards": "{player} discards {cards}.",
        "discards.optional": "{player} does not have to discard, but chooses to discard {cards}.",
        "puts.discard": "{player} puts {cards} on the discard pile.",
        "discarded": ("{cards} is discarded.", "{cards} are discarded."),
        "removed": ("{cards} leaves the game.", "{cards} leave the game."),
        "turns": "{player} turns over {cards}.",
        "turned": ("{cards} is turned over.", "{cards} are turned over."),
        "moves": "{player} moves {cards} to the {pile}.",
        "returns": "{player} puts {cards} back.",
        "moves.valued": "{player} puts {cards} on the pile for {value}.",
        "goes": ("{cards} goes to the {pile}.", "{cards} go to the {pile}."),
        "shuffled": "The cards in the {pile} are shuffled.",
        "shows": "{player} shows {cards}.",
        "revealed": "Now shown: {cards}.",
        "counted": "{name}: {value}.",
        "counted.own": "{name} for {player}: {value}.",
        "trick": "{player} wins the trick.",
        "turned.back": (
            "{cards} is turned face down again.",
            "{cards} are turned face down again.",
        ),
        "hint": "{player} is told which cards match.",
        "right": "That is right!",
        "wrong": "That is wrong.",
        "die": "The die shows {value}.",
        "round": "Round {value} begins.",
        "reversed": "Play now goes the other way round.",
        "skipped": "{player} must miss a turn.",
        "out": "{player} goes out.",
        "prevented": "That stops it.",
        "lost": "{player} is out of the game.",
        "idle": "Nothing happens.",
        "won.all": "Everyone wins together.",
        "lost.all": "Everyone loses together.",
        "won": ("{players} wins.", "{players} win."),
        "finished": "The game is over, and nobody wins.",
        "stuck": "The game is stuck: {player} has no legal move.",
        "frozen": "The game is frozen: nobody can do anything but pass.",
        "endless": "This position has come up before, so the game would go on for ever.",
        "unfinished": "The game stops here, unfinished.",
    },
)

EXAMPLE_WORDS = messages(
    "narration.example",
    {
        "cast": (
            "Here is part of a game for {count} player.",
            "Here is part of a game for {count} players.",
        ),
        "team": "{players} are partners.",
        "role": "{player} has the card “{cards}”.",
        "dealer": "{player} is the dealer.",
        "start": "To begin",
        "turn": "Turn {number}",
        "turns": "Turns {first} to {last}",
        "later": "Later",
        "scores": "Points for {player}: {gain}, which makes {value} in all.",
        "holds": ("{player} has {count} card.", "{player} has {count} cards."),
        "loses": "{player} loses.",
        "totals": "The final scores are:",
        "in-round": "{title} (round {number})",
        "so-on": "And so it goes on.",
        "end": "At the end",
        "trick": "A trick",
        "lies": "{name}: {card}.",
    },
)


class Narrator:
    """Without a `seat`, nothing is hidden but `unnamed` cards. All text is card markup."""

    # More cards than this are only counted.
    most_named = MOST_NAMED
    # Whether cards' titles are bold, so that one such as "Enter the Cell" reads as a name.
    marks_cards = False

    def __init__(
        self,
        position: Position,
        wording: Wording,
        seat: int | None = None,
        unnamed: Container[Card] = (),
    ) -> None:
        self._position, self._board, self.wording = position, position.board, wording
        self._seat, self._unnamed = seat, unnamed

    @cached_property
    def _reader(self) -> DeedReader:
        return DeedReader(self._board, self._seat)

    def turns(self, events: Iterable[c.Event]) -> Iterator[OutlineItem]:
        """A line for the set-up and for each turn, with its sentences under it."""
        title = self._say("setup")
        since: list[c.Event] = []
        for event in events:
            if isinstance(event, c.TurnBegan):
                yield self._line(title, since)
                title, since = self._say("turn.number", number=event.number), [event]
            else:
                since.append(event)
        yield self._line(title, since)

    def heading(self, turn: c.TurnBegan) -> str:
        self._reader.read([turn])
        return self._say("turn", number=turn.number, player=self.player(turn.seat))

    def sentences(self, events: Sequence[c.Event]) -> Iterator[str]:
        return filter(None, map(self.tell, self._reader.read(events)))

    def ending(self) -> str:
        position, spec = self._position, self._board.rules.spec
        if len(position.winners) == self._board.players > 1 and (
            spec.cooperative or not spec.ranking
        ):
            return self._say("won.all")
        if position.outcome == "finished" and spec.cooperative and not position.winners:
            return self._say("lost.all")
        if position.winners:
            names = self.wording.catalogue.listing(map(self.player, position.winners))
            return self._say("won", count=len(position.winners), players=names)
        if position.outcome == "stuck" and not position.blame:
            return self._say("frozen")
        return self._say(position.outcome or "unfinished", player=self.player(position.current))

    def player(self, seat: int) -> str:
        return player_name(self.wording, seat)

    def holder(self, holder: Holder) -> str:
        name = self.wording.holder_title(holder.name)
        if holder.seat != NOTHING:
            return self._say("owned", player=self.owner(holder), name=name)
        if holder.value is not None:
            return self._say("valued", name=name, value=self.label(holder))
        return self._say("shared", name=name)

    def owner(self, holder: Holder) -> str:
        """A team goes by the names of its players."""
        rules = self._board.rules
        if holder.seat == NOTHING or not rules.is_per_team(holder.name):
            return self.player(holder.seat)
        seats = self._board.seats[holder.seat :: rules.teams]
        return self.wording.catalogue.listing(map(self.player, seats))

    def label(self, holder: Holder) -> str:
        """Which one of several piles or counters with the same name."""
        trait, value = self._board.rules.per(holder.name), holder.value or ""
        return self.wording.label(value, trait) if trait else value

    def value(self, value: int, base: str) -> str:
        named = value_id(self._position, value, base)
        if named is None or isinstance(named, bool):
            return self._say("nothing" if named is None else "yes" if named else "no")
        if base == "player":
            return self.player(value)
        if base == "decimal":
            return str(named)
        if base == "pile":
            return self.holder(self._board.program.piles[value])
        trait = base.removeprefix("trait:") if base.startswith("trait:") else None
        return self.wording.label(named, trait) if isinstance(named, str) else str(named)

    def cards(self, seen: Sequence[int], hidden: int = 0, with_worth: bool = False) -> str:
        counts = Counter(self._card(card, with_worth) for card in seen)
        names = [self._say("copies", count=n, card=t) if n > 1 else t for t, n in counts.items()]
        unnamed = [self._say("cards", count=hidden)] if hidden else []
        return self.wording.catalogue.listing(names + unnamed)

    def title(self, branch: Branch) -> str:
        if branch.move and branch.move.title:
            return self.wording.prose(branch.move.title)
        return self.wording.name_as_title(branch.name)

    def _card(self, card: int, with_worth: bool) -> str:
        design, title = self._board.deck.cards[self._position.face[card]], self.value(card, "card")
        title = f"**{title}**" if self.marks_cards and "*" not in title else title
        words = self.wording.face(design, design.front) if with_worth else None
        if words and words.corner_unit:
            return self._say("worth", card=title, amount=words.corner, unit=words.corner_unit)
        return title

    def _say(self, key: str, **values: str | int) -> str:
        return self.wording.catalogue.say(_WORDS[key], **values)

    def _line(self, title: str, events: Sequence[c.Event]) -> OutlineItem:
        sentences = list(self.sentences(events)) or [self._say("idle")]
        return OutlineItem("", tuple(map(OutlineItem, sentences)), title)

    def is_told(self, counter: Holder) -> bool:
        """A counter with empty text is the rules' own bookkeeping."""
        text = self._board.rules.counters[counter.name].text
        return text is None or bool(self.wording.prose(text))

    def tell(self, deed: Deed) -> str:
        """One whole sentence, or nothing. A pile is named only where no verb says it."""
        if isinstance(deed.event, c.Counted):
            return self.counted(deed.event.counter, deed.event.value)
        key = deed.key
        said: dict[str, str | int] = {
            "player": self.player(deed.seat),
            "other": self.player(deed.other),
            "cards": self._cards_of(deed),
            "count": len(deed.cards) + deed.hidden,
            "value": self.wording.catalogue.listing(
                (self.value(*each) for each in deed.values), _WORDS["then"]
            ),
        }
        if deed.pile != NOTHING:
            pile = self._board.program.piles[deed.pile]
            said["pile"] = self.wording.holder_title(pile.name)
            if key == "draws" and len(self._decks) > 1 and pile.name in self._decks:
                key = "draws.from"
            elif key == "moves" and pile.value is not None:
                key, said["value"] = "moves.valued", self.label(pile)
        if key == "captures":
            said["top"] = self._cards_of(Deed(key, cards=(deed.onto,)))
        elif deed.onto != NOTHING and self._is_named(deed.onto):
            key, said["top"] = "plays.onto", self._card(deed.onto, False)
        if isinstance(deed.event, c.Paid):
            said["amount"] = deed.event.bill
        if isinstance(deed.event, c.Chose):
            key, said["move"] = "move.value" if deed.values else key, self.title(deed.event.branch)
        return self._say(key, **said)

    def counted(self, number: int, value: int) -> str:
        counter = self._board.program.counters[number]
        if not self.is_told(counter):
            return ""
        return self._say(
            "counted" if counter.seat == NOTHING and counter.value is None else "counted.own",
            name=capital(self.wording.holder_title(counter.name)),
            player=self.owner(counter) if counter.value is None else self.label(counter),
            value=self.value(value, counter_base(self._board, number)),
        )

    def _is_named(self, card: int) -> bool:
        return self._board.deck.cards[self._position.face[card]] not in self._unnamed

    def _cards_of(self, deed: Deed) -> str:
        seen = list(filter(self._is_named, deed.cards))
        seen = seen if len(seen) <= self.most_named else []
        hidden = len(deed.cards) + deed.hidden - len(seen)
        return self.cards(seen, hidden, with_worth=True)

    @cached_property
    def _decks(self) -> set[str]:
        """The shared face-down piles that are drawn from."""
        board = self._board
        assert board.deck.rules
        draws = (step for step in board.rules.all_steps if isinstance(step, steps.Draw))
        names = {name for step in draws for name in board.deck.rules.terms[step.from_].type.piles}
        piles = board.rules.piles
        return {n for n in names if piles[n].seen_by == "nobody" and not piles[n].per}


def player_name(wording: Wording, seat: int) -> str:
    return wording.catalogue.say(_WORDS["player"], seat=seat + 1)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
