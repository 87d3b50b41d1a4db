"""A match as one seat sees it: pictures of what it may know, and backs for the rest."""

from dataclasses import dataclass, replace
from itertools import groupby

from deckgen.engine.event_log import TurnBegan
from deckgen.engine.ids import cards_in, counter_base
from deckgen.engine.narration import Narrator
from deckgen.engine.questions import in_common, option_labels, question
from deckgen.engine.views import seen_piles
from deckgen.rules.kernel import NOTHING, Choose
from deckgen.rules.model import BOX
from deckgen.rules.sentences.voice import OutlineItem
from deckgen.rules.steps import Insert
from deckgen.studio.match import Match
from deckgen.studio.previews import Preview

# Of a pile in the middle that has more cards, only the top one is shown.
_MOST_SPREAD = 8


@dataclass(frozen=True)
class SeenCard:
    """One that is face down has no `title`, and no `picture` if its back would give it away."""

    title: str = ""
    picture: str = ""
    # Its other side, if that has been turned up too.
    reverse: str = ""
    count: int = 1
    position: int = 0
    # What hints have said of it.
    clue: str = ""


@dataclass(frozen=True)
class SeenPile:
    title: str
    size: int
    cards: list[SeenCard]
    columns: int = 0


@dataclass(frozen=True)
class SeenArea:
    """What one player has or, with no `player`, what lies in the middle."""

    seat: int
    player: str
    piles: list[SeenPile]
    counters: list[tuple[str, str]]


@dataclass(frozen=True)
class Choice:
    label: str
    cards: list[SeenCard]


class SeatView:
    """All text is card markup."""

    def __init__(self, match: Match, preview: Preview, step: int) -> None:
        """`step` counts the match's stills. Past the last one comes the table as it is now."""
        still = match.stills[step] if step < len(match.stills) else None
        self.is_still, self._preview, self._board = still is not None, preview, match.game.board
        self._game = still.position if still else match.game
        self.seat = still.position.current if still else match.seat
        shown = [each.events for each in match.stills[:step] if each.position.current == self.seat]
        # A still ends with the beginning of its turn, which heads the next news.
        self._start = shown[-1] - 1 if shown else match.told.get(self.seat, 0)
        self._events = match.game.events[self._start : still.events if still else None]
        self._narrator = Narrator(self._game, preview.wording, self.seat)
        self._narrator.marks_cards = True
        self.player = self._narrator.player(self.seat)

    @property
    def ending(self) -> str:
        return self._narrator.ending()

    @property
    def question(self) -> str:
        return question(self._game, self._narrator)

    @property
    def choices(self) -> list[Choice]:
        """Each option or, at a payment, each card that could be paid."""
        game, node = self._game, self._game.site.node
        groups: list[tuple[int, ...]] = [] if game.options else [(card,) for card in game.purse]
        if isinstance(node, Choose):
            groups = [tuple(cards_in(v, node.branches[n].values)) for n, v in game.options]
        return [
            Choice(label, [self._card(card, game.knows(self.seat, card)) for card in cards])
            for label, cards in zip(option_labels(game, self._narrator), groups, strict=True)
        ]

    @property
    def picks(self) -> dict[int, int]:
        """If a card of the only row or grid is to be picked: the option for each position."""
        game, node = self._game, self._game.site.node
        rows = [
            n for n, is_spread in enumerate(self._board.is_spread) if is_spread and game.piles[n]
        ]
        if not isinstance(node, Choose) or isinstance(node.step, Insert) or len(rows) != 1:
            return {}
        options = enumerate(game.options)
        return {v: index for index, (n, v) in options if node.branches[n].values == "position"}

    @property
    def news(self) -> list[OutlineItem]:
        """Turn by turn, all since this seat last chose."""
        first, *later = self._narrator.turns(self._events)
        if later and isinstance(self._events[-1], TurnBegan):
            later.pop()  # Too early to say that nothing happens.
        if self._start and self._events and isinstance(self._events[0], TurnBegan):
            return later
        return [replace(first, title="") if self._start else first, *later]

    @property
    def areas(self) -> list[SeenArea]:
        """The middle first, then one's own, then the others in their order."""
        board, narrator = self._board, self._narrator
        seats = [NOTHING, self.seat, *board.seats[self.seat + 1 :], *board.seats[: self.seat]]
        areas = {s: SeenArea(s, "" if s == NOTHING else narrator.player(s), [], []) for s in seats}
        for number, cards in seen_piles(self._game, self.seat).items():
            if (pile := board.program.piles[number]).name != BOX:
                areas[pile.seat].piles.append(self._pile(number, cards))
        for number, counter in enumerate(board.program.counters):
            is_seen = counter.seat in areas and board.sees_counter[number] >> self.seat & 1
            if is_seen and narrator.is_told(counter):
                value = narrator.value(self._game.counters[number], counter_base(board, number))
                areas[counter.seat].counters.append((narrator.holder(counter), value))
        return [area for area in areas.values() if area.piles or area.counters]

    def _pile(self, number: int, known: list[int | None]) -> SeenPile:
        game, board = self._game, self._board
        pile, cards = board.program.piles[number], game.piles[number]
        title = self._narrator.wording.holder_title(pile.name)
        title = title if pile.value is None else self._narrator.holder(pile)
        if board.is_spread[number]:
            return SeenPile(
                title, len(cards), self._row(number), board.rules.piles[pile.name].columns or 0
            )
        is_shut = not board.sees[number]
        if is_shut or (
            pile.seat == NOTHING and (len(cards) > _MOST_SPREAD or pile.name == "discard")
        ):
            shown = [self._card(card, known[0] is not None) for card in cards[-1:]]
            return SeenPile(title, len(cards), shown)
        # In the order in which they were laid.
        seen = [card for card in reversed(known) if card is not None]
        if pile.name == "hand":
            seen.sort(key=game.face.__getitem__)
        # The order of another's hand is not there to be seen.
        hidden = [self._card(card, False) for card in cards if card not in seen]
        hidden.sort(key=lambda card: (card.clue, card.picture))
        runs = groupby([*(self._card(card, True) for card in seen), *hidden])
        return SeenPile(title, len(cards), [replace(c, count=len(list(run))) for c, run in runs])

    def _row(self, number: int) -> list[SeenCard]:
        """A card that was turned back is for the player to remember."""
        game, is_open = self._game, bool(self._board.sees[number] >> self.seat & 1)
        return [
            replace(self._card(card, is_open or game.is_up(card)), position=game.position(card))
            for card in sorted(game.piles[number], key=game.position)
        ]

    def _card(self, token: int, is_known: bool) -> SeenCard:
        game, board, preview = self._game, self._board, self._preview
        design = game.face[token]
        card = preview.deck.cards[design]
        has_secret = design in board.fronts or card.back.flash or bool(card.back.rows)
        if not is_known:
            clue = in_common(game, self._narrator, game.clues.get((token, self.seat), ()))
            return SeenCard(picture="" if has_secret else preview.shared_back(card), clue=clue)
        pile = board.rules.piles[board.program.piles[game.where[token]].name]
        is_turned = has_secret and (pile.side == "back" or game.is_up(token))
        title = self._narrator.value(token, "card")
        return SeenCard(title, preview.front(card), preview.back(card) if is_turned else "")
