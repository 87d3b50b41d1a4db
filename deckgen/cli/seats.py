"""A game at the terminal: what each seat is told, and how a person is asked."""

import sys
from collections.abc import Sequence
from itertools import groupby

import click

from deckgen.cli.common import echo
from deckgen.deck.wording import Wording
from deckgen.engine.event_log import EventLog, TurnBegan
from deckgen.engine.narration import Narrator
from deckgen.engine.payments import cheapest_payment
from deckgen.engine.questions import option_labels, question, table_lines
from deckgen.playtest.bots import Bot
from deckgen.playtest.games import take_turn
from deckgen.typeset import plain_text


class _Quit(Exception):
    pass


class Session:
    """`seats` has a bot for each seat, or None for a person. With no people, nothing is hidden."""

    def __init__(
        self, game: EventLog, wording: Wording, seats: Sequence[Bot | None], to_stderr: bool
    ) -> None:
        self._game, self._wording, self._seats, self._to_stderr = game, wording, seats, to_stderr
        self._people = [seat for seat, bot in enumerate(seats) if bot is None]
        # With --json and nobody at the keyboard, the result is all that is wanted.
        self._is_silent = to_stderr and not self._people
        self._told: dict[int | None, int] = {}
        self._at_keyboard: int | None = None

    def say(self, text: str = "", bold: bool = False) -> None:
        if not self._is_silent:
            line = plain_text(text)
            echo(line, err=self._to_stderr, bold=line if bold else "")

    def play(self) -> None:
        game = self._game
        try:
            game.start()
            while not game.outcome:
                if bot := self._seats[game.player]:
                    take_turn(game, bot)
                else:
                    self._ask(game.player)
        except _Quit:
            pass
        finally:
            last = self._people[0] if self._people else None
            self.catch_up(last if self._at_keyboard is None else self._at_keyboard)
        self.conclude()

    def catch_up(self, seat: int | None) -> None:
        """Tell a seat all that has happened since it was last told."""
        events = [] if self._is_silent else self._game.events[self._told.get(seat, 0) :]
        self._told[seat] = len(self._game.events)
        narrator = Narrator(self._game, self._wording, seat)
        for is_heading, run in groupby(events, lambda event: isinstance(event, TurnBegan)):
            group = list(run)
            for turn in (event for event in group if isinstance(event, TurnBegan)):
                self.say(narrator.heading(turn), bold=True)
            for sentence in () if is_heading else narrator.sentences(group):
                self.say(f"  {sentence}")

    def conclude(self) -> None:
        self.say()
        narrator = Narrator(self._game, self._wording)
        if self._game.outcome != "finished" and not self._people:
            self._show_table(None)
        self.say(narrator.ending(), bold=True)

    def _show_table(self, seat: int | None) -> None:
        for line in table_lines(self._game, Narrator(self._game, self._wording, seat), seat):
            self.say(f"  {line}")

    def _ask(self, seat: int) -> None:
        game, narrator = self._game, Narrator(self._game, self._wording, seat)
        if len(self._people) > 1 and self._at_keyboard != seat:
            if self._at_keyboard is not None:
                self.catch_up(self._at_keyboard)
                self._input("Press Enter to hide your cards")
            click.clear()
            self._input(f"Give the keyboard to {narrator.player(seat)}, and press Enter")
        self._at_keyboard = seat
        self.catch_up(seat)
        self.say()
        self._show_table(seat)
        self.say(question(game, narrator), bold=True)
        for number, label in enumerate(option_labels(game, narrator), 1):
            self.say(f"  {number}. {label}")
        if game.options:
            game.choose(game.options[self._one_of(len(game.options))])
        else:
            game.pay(self._payment())

    def _one_of(self, count: int) -> int:
        numbers = [str(number) for number in range(1, count + 1)]
        while (answer := self._input("Your choice (? for help)")) not in numbers:
            self._help(answer, f"Type a number from 1 to {count}.")
        return int(answer) - 1

    def _payment(self) -> list[int]:
        game, worth = self._game, self._game.worths()
        cards = {str(number): card for number, card in enumerate(game.purse, 1)}
        while answer := self._input("Cards to pay with, as in 1 3 (Enter for the cheapest)"):
            numbers = dict.fromkeys(answer.replace(",", " ").split())
            paid = [cards[number] for number in numbers if number in cards]
            if len(paid) == len(numbers) and sum(map(worth.__getitem__, paid)) >= game.bill:
                return paid
            self._help(answer, f"Type the numbers of cards that are worth at least {game.bill}.")
        return cheapest_payment(game.bill, worth, game.face, [False] * len(game.face))

    def _help(self, answer: str, how: str) -> None:
        if answer == "?":
            game, deck = self._game, self._wording.deck
            for design in sorted({game.face[card] for card in self._own_cards()}):
                card = deck.cards[design]
                text = self._wording.face(card, card.front).text.replace("\n", " ")
                rows = (self._wording.rows(card, field) for field in deck.fields.values())
                more = [f"{self._wording.title(each)} {n}" for found in rows for each, n in found]
                self.say(f"  {self._wording.title(card)}: {text} {', '.join(more)}".rstrip(": "))
        self.say(f"{how} Type ? to read your cards, or q to stop.")

    def _own_cards(self) -> list[int]:
        game = self._game
        piles = zip(game.board.program.piles, game.piles, strict=True)
        own = (card for pile, cards in piles if pile.seat == game.player for card in cards)
        return [card for card in own if game.knows(game.player, card)]

    def _input(self, prompt: str) -> str:
        echo(f"{prompt}: ", nl=False, err=self._to_stderr)
        line = sys.stdin.readline()
        if not line or line.strip().lower() in ("q", "quit"):
            self.say()
            raise _Quit
        return line.strip()
