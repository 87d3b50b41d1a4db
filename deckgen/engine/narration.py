"""Tell a game's events in the deck's own words, as one seat saw them or with nothing hidden."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from deckgen.deck.wording import Wording
from deckgen.engine import event_log as c
from deckgen.engine.ids import counter_base, value_id
from deckgen.engine.position import Position
from deckgen.messages import messages
from deckgen.rules.kernel import NOTHING, Branch, Holder
from deckgen.rules.model import BOX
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
        "chance": "Chance picks {value}.",
        "react": "{player} answers with {value}.",
        "pay": "{player} has to pay {amount}.",
        "draws": "{player} draws {cards} from {source}.",
        "takes": "{player} takes {cards} from {source}.",
        "puts": "{player} puts {cards} on {target}.",
        "goes": (
            "{cards} goes from {source} to {target}.",
            "{cards} go from {source} to {target}.",
        ),
        "shuffled": "Someone shuffles {pile}.",
        "revealed": "Now shown: {cards}.",
        "counted": "Now {counter} is {value}.",
        "prevented": "That stops it.",
        "lost": "{player} is out of the game.",
        "idle": "Nothing happens.",
        "won": ("{players} wins.", "{players} win."),
        "finished": "The game is over, and nobody wins.",
        "stuck": "The game is stuck: {player} has no legal move.",
        "frozen": "The game is frozen: nobody can do anything but pass.",
        "endless": "This position has come up before, so the game would go on for ever.",
        "unfinished": "The game stops here, unfinished.",
    },
)


class Narrator:
    """Without a `seat`, nothing is hidden. All text is card markup."""

    def __init__(self, position: Position, wording: Wording, seat: int | None = None) -> None:
        self._position, self._board, self.wording, self._seat = (
            position,
            position.board,
            wording,
            seat,
        )

    def turns(self, events: Iterable[c.Event]) -> Iterator[OutlineItem]:
        """A line for the set-up and for each turn, with its sentences under it."""
        title = self._say("setup")
        since: list[c.Event] = []
        for event in events:
            if isinstance(event, c.TurnBegan):
                yield self._line(title, since)
                title, since = self._say("turn.number", number=event.number), []
            else:
                since.append(event)
        yield self._line(title, since)

    def heading(self, turn: c.TurnBegan) -> str:
        return self._say("turn", number=turn.number, player=self.player(turn.seat))

    def sentences(self, events: Sequence[c.Event]) -> Iterator[str]:
        told = (event for event in events if isinstance(event, c.Moved) or self._sentence(event))
        for are_moves, run in groupby(told, lambda event: isinstance(event, c.Moved)):
            if are_moves:
                yield from self._moves([event for event in run if isinstance(event, c.Moved)])
            else:
                yield from map(self._sentence, run)

    def ending(self) -> str:
        position = self._position
        if position.winners:
            names = self.wording.catalogue.listing(map(self.player, position.winners))
            return self._say("won", count=len(position.winners), players=names)
        if position.outcome == "stuck" and not position.blame:
            return self._say("frozen")
        return self._say(position.outcome or "unfinished", player=self.player(position.current))

    def player(self, seat: int) -> str:
        return self._say("player", seat=seat + 1)

    def holder(self, holder: Holder) -> str:
        name = self.wording.holder_title(holder.name)
        if holder.seat != NOTHING:
            return self._say("owned", player=self.player(holder.seat), name=name)
        if holder.value is not None:
            trait = self._board.rules.piles[holder.name].per
            return self._say("valued", name=name, value=self.wording.label(holder.value, trait))
        return self._say("shared", name=name)

    def value(self, value: int, base: str) -> str:
        named = value_id(self._position, value, base)
        if named is None or isinstance(named, bool):
            return self._say("nothing" if named is None else "yes" if named else "no")
        if base == "player":
            return self.player(value)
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
        words = self.wording.face(design, design.front) if with_worth else None
        if words and words.corner_unit:
            return self._say("worth", card=title, amount=words.corner, unit=words.corner_unit)
        return title

    def _say(self, key: str, **values: str | int) -> str:
        return self.wording.catalogue.say(_WORDS[key], **values)

    def _sees(self, mask: int) -> bool:
        return self._seat is None or bool(mask >> self._seat & 1)

    def _line(self, title: str, events: Sequence[c.Event]) -> OutlineItem:
        sentences = list(self.sentences(events)) or [self._say("idle")]
        return OutlineItem("", tuple(map(OutlineItem, sentences)), title)

    def _sentence(self, event: c.Event) -> str:
        board = self._board
        match event:
            case c.Chose():
                return self._choice(event)
            # A card is named when it moves, to those who then see it.
            case c.Picked() if event.values != "card":
                return self._say("chance", value=self.value(event.value, event.values))
            case c.Paid():
                return self._say("pay", player=self.player(event.seat), amount=event.bill)
            case c.Shuffled():
                return self._say("shuffled", pile=self.holder(board.program.piles[event.pile]))
            case c.Revealed() if self._sees(event.seen_by):
                return self._say("revealed", cards=self.cards(event.cards))
            case c.Counted() if self.is_told(board.program.counters[event.counter]):
                counter = self.holder(board.program.counters[event.counter])
                value = self.value(event.value, counter_base(board, event.counter))
                return self._say("counted", counter=counter, value=value)
            case c.Prevented():
                return self._say("prevented")
            case c.Lost():
                return self._say("lost", player=self.player(event.seat))
        return ""

    def is_told(self, counter: Holder) -> bool:
        """A counter with empty text is the rules' own bookkeeping."""
        text = self._board.rules.counters[counter.name].text
        return text is None or bool(self.wording.prose(text))

    def _choice(self, event: c.Chose) -> str:
        """Declining is never told: that a player was asked would give their hand away."""
        branch, player = event.branch, self.player(event.seat)
        # A card is named when it moves, to those who then see it.
        is_named = branch.among and (branch.values != "card" or event.node.purpose == "react")
        value = self.value(event.value, branch.values) if is_named else ""
        if branch.move:
            key = "move.value" if value else "move"
            return self._say(key, player=player, move=self.title(branch), value=value)
        key = "react" if event.node.purpose == "react" else "pick"
        return self._say(key, player=player, value=value) if value else ""

    def _moves(self, moves: list[c.Moved]) -> Iterator[str]:
        routes: dict[tuple[int, int], list[c.Moved]] = {}
        for move in _without_detours(moves, self._board.pile(BOX)):
            routes.setdefault((move.source, move.target), []).append(move)
        for (source, target), group in routes.items():
            seen = [move.card for move in group if self._sees(move.seen_by)]
            seen = seen if len(seen) <= MOST_NAMED else []
            start, end = (self._board.program.piles[pile] for pile in (source, target))
            key, seat = "goes", NOTHING
            if end.name == "hand" and end.seat != NOTHING:
                key, seat = "takes" if self._board.sees[source] else "draws", end.seat
            elif start.name == "hand" and start.seat != NOTHING:
                key, seat = "puts", start.seat
            yield self._say(
                key,
                player=self.player(seat),
                cards=self.cards(seen, len(group) - len(seen), with_worth=True),
                count=len(group),
                source=self.holder(start),
                target=self.holder(end),
            )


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
