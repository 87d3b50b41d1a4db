"""The steps that move cards, or show them."""

from typing import ClassVar

from pydantic import Field

from deckgen.rules.steps.base import Expression, Formula, Step, default
from deckgen.source.schema import Flag, Id


class Shuffle(Step):
    shuffle: Expression
    HELP: ClassVar = {"shuffle": "Shuffles this pile."}


class Deal(Step):
    deal: Expression
    from_: Expression = default("deck", "from")
    to: Id | None = None
    HELP: ClassVar = {
        "deal": "Deals this many cards to each player, or `all`.",
        "from": "The pile to deal from. The default is `deck`.",
        "to": "The name of the piles to deal to. The default is `hand`.",
    }

    @property
    def takes_all(self) -> bool:
        return self.deal.text == "all"


class Draw(Step):
    draw: Expression
    from_: Expression = default("deck", "from")
    to: Expression = default("me.hand")
    name: Id | None = None
    HELP: ClassVar = {
        "draw": "Draws this many cards, one at a time.",
        "from": "The pile to draw from. The default is `deck`.",
        "to": "The pile that they go to. The default is `me.hand`.",
    }


class Transfer(Step):
    """Names its cards outright, or says how many (or `all`) to pick `from` a pile."""

    from_: Expression = default("me.hand", "from")
    where: Expression | None = None
    highest: Id | None = None
    lowest: Id | None = None
    at_random: Flag = False
    or_fewer: Flag = False
    name: Id | None = None
    SHARED_HELP: ClassVar[dict[str, str]] = {
        "from": "The pile to pick the cards from. The default is `me.hand`.",
        "to": "The pile that they go to.",
        "highest": "Picks the cards that have the most of this field.",
        "lowest": "Picks the cards that have the least of this field.",
        "or_fewer": "Whether the player may pick fewer.",
        "under": "Whether they go to the bottom of the pile.",
    }

    @property
    def what(self) -> Formula:
        formula: Formula = getattr(self, self.verb())
        return formula

    @property
    def takes_all(self) -> bool:
        return self.what.text == "all"


class Move(Transfer):
    move: Expression
    to: Expression
    under: Flag = False
    HELP: ClassVar = {"move": "Moves these cards, or this many, or `all`."}


class Take(Transfer):
    take: Expression
    to: Expression = default("me.hand")
    under: Flag = False
    HELP: ClassVar = {
        "take": "Takes these cards, or this many, or `all`.",
        "from": "The pile to take them from.",
        "to": "The pile that they go to. The default is `me.hand`.",
    }


class Discard(Transfer):
    discard: Expression
    HELP: ClassVar = {"discard": "Discards these cards, or this many, or `all`."}


class Swap(Step):
    swap: Expression
    with_: Expression = Field(alias="with")
    HELP: ClassVar = {
        "swap": "Puts this card in the place of another, and that one in its place.",
        "with": "The other card.",
    }


class Reveal(Step):
    reveal: Expression
    to: Expression | None = None
    only: Expression | None = None
    name: Id | None = None
    HELP: ClassVar = {
        "reveal": "Shows these cards.",
        "only": "Tells just this about each: a field, or whether a condition on `it` holds.",
        "to": "Who sees them. The default is everyone.",
    }


class Play(Step):
    play: Expression
    where: Expression | None = None
    to: Expression | None = None
    name: Id | None = None
    HELP: ClassVar = {"play": "Plays one of these cards.", "to": "The pile that it goes to."}


class Pay(Step):
    pay: Expression
    with_: Id = Field(alias="with")
    from_: Expression = default("me.hand", "from")
    to: Expression | None = None
    HELP: ClassVar = {
        "pay": "Spends cards that are worth at least this much, with no change.",
        "with": "The field that gives a card's worth.",
        "from": "The pile to pay from. The default is `me.hand`.",
        "to": "Where the spent cards go. By default they are discarded.",
    }


class Pass(Transfer):
    pass_: Expression = Field(alias="pass")
    to: Expression
    into: Id | None = None
    HELP: ClassVar = {
        "pass": "Passes these cards, or this many, or `all`, to another player.",
        "to": "Who gets them, such as `left`. A list has an entry for each round, and starts over.",
        "into": "The name of that player's pile that they go to. The default is `hand`.",
    }

    @property
    def what(self) -> Formula:
        return self.pass_


class Gather(Step):
    gather: Expression
    HELP: ClassVar = {"gather": "Brings back all the cards that started in this pile."}


class Insert(Step):
    insert: Expression
    into: Expression
    by: Expression | None = None
    HELP: ClassVar = {
        "insert": "Has the player put this card anywhere in a row.",
        "into": "The row that it goes into.",
        "by": "A field by which the row rises. The card then goes where it belongs.",
    }


class TurnUp(Step):
    turn_up: Expression
    HELP: ClassVar = {"turn_up": "Turns these cards over where they lie, for everyone to see."}


class TurnDown(Step):
    turn_down: Expression
    HELP: ClassVar = {"turn_down": "Turns these cards back again."}
