"""The steps that choose, name and count."""

import re
from typing import Annotated, ClassVar

from deckgen.rules.steps.base import Expression, Formula, Step, default
from deckgen.source.schema import Flag, Id, ReadBy, read_text

# More cards than any choice can have: the upper end of `3 or more`.
ANY_NUMBER = 1000


def _read_sizes(value: object) -> Formula:
    text = read_text(value)
    return Formula(re.sub(r"\bor more$", f"to {ANY_NUMBER}", text.strip()), text.place)


class Choose(Step):
    choose: Id
    among: Expression
    where: Expression | None = None
    at_random: Flag = False
    how_many: Annotated[Formula, ReadBy(_read_sizes)] | None = None
    blind: Flag = False
    secretly: Flag = False
    HELP: ClassVar = {
        "choose": "Has the player choose something, and gives it this name.",
        "among": "The cards, players or values to choose from.",
        "how_many": "Chooses several cards: a number, `3 to 5` or `3 or more`.",
        "blind": "Whether the player picks a card by its position, without seeing it.",
        "secretly": "Whether the other players are not told what was chosen.",
    }


class Require(Step):
    require: Expression
    HELP: ClassVar = {"require": "Allows the move only if this holds."}


class Let(Step):
    let: dict[Id, Expression]
    HELP: ClassVar = {"let": "Gives names to values, for the steps that follow."}


class Set(Step):
    set: dict[Expression, Expression]
    HELP: ClassVar = {"set": "Gives each of these counters a new value."}


class Add(Step):
    add: dict[Expression, Expression]
    HELP: ClassVar = {"add": "Adds to each of these counters. A negative number subtracts."}


class Roll(Step):
    roll: Expression
    sides: Expression = default("6")
    name: Id
    HELP: ClassVar = {
        "roll": "Rolls this many dice.",
        "sides": "How many sides each has. The default is 6.",
        "name": "A name by which later steps can refer to the total.",
    }
