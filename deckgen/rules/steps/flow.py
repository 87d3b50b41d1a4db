"""The steps that say what comes next: who plays, and when something ends."""

from typing import Annotated, ClassVar

from pydantic import Field

from deckgen.rules.steps.base import Expression, Step
from deckgen.source.schema import Id, Invalid, ReadBy


class Run(Step):
    run: Id
    with_: dict[Id, Expression] = Field(default_factory=dict, alias="with")
    HELP: ClassVar = {
        "run": "Carries out this routine.",
        "with": "A value for each name that the routine is `given`.",
    }


class NextTurn(Step):
    next_turn: Expression
    HELP: ClassVar = {"next_turn": "Gives the next turn to this player."}


class Win(Step):
    win: Expression
    HELP: ClassVar = {"win": "Ends the game, with these players as its winners."}


class Lose(Step):
    lose: Expression
    HELP: ClassVar = {"lose": "These players lose."}


def _no_value(value: object) -> None:
    raise Invalid("this step takes no value", "write the verb alone, with no colon.")


_Nothing = Annotated[None, ReadBy(_no_value)]


class Prevent(Step):
    prevent: _Nothing = None
    HELP: ClassVar = {"prevent": "In a reaction, stops the effect of the card that it answers."}


class EndTurn(Step):
    end_turn: _Nothing = None
    HELP: ClassVar = {"end_turn": "Ends the turn at once."}


class EndGame(Step):
    end_game: _Nothing = None
    HELP: ClassVar = {"end_game": "Ends the game at once."}


class EndPhase(Step):
    end_phase: _Nothing = None
    HELP: ClassVar = {"end_phase": "Goes straight on to the next phase."}


class EndRound(Step):
    end_round: _Nothing = None
    HELP: ClassVar = {"end_round": "Ends the round at once, leaving out its other phases."}


class Reverse(Step):
    reverse: _Nothing = None
    HELP: ClassVar = {"reverse": "Makes play go round the other way."}


class Skip(Step):
    skip: Expression
    HELP: ClassVar = {"skip": "These players miss their next turn."}


class GoOut(Step):
    go_out: Expression
    where: Expression | None = None
    HELP: ClassVar = {"go_out": "These players take no more turns this round. They can still win."}


class ComeBack(Step):
    come_back: Expression
    HELP: ClassVar = {"come_back": "These players, if they were out, take turns again."}
