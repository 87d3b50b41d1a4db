"""The steps an author can write. Each is a mapping with one verb: its class's name.

`HELP` is what an editor shows for each of a verb's keys.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias, get_args

from pydantic import BeforeValidator, Field

from deckgen.diagnostics import Place, suggest
from deckgen.source.schema import Flag, Id, Invalid, Model, ReadBy, Words, as_list, read_text
from deckgen.source.values import Entries, Items, Text, Value, is_blank


@dataclass(frozen=True, eq=False)
class Formula:
    """An expression as written. Compared by identity: the checker files its meaning under it."""

    text: str
    # None for a default that the author did not write.
    place: Place | None = None


def _read_formula(value: object) -> Formula:
    if isinstance(value, Items):
        # YAML has already split `[a, f(b, c)]` at its commas.
        return Formula(f"[{', '.join(_read_formula(item).text for item in value)}]", value.place)
    text = read_text(value)
    return Formula(text.strip(), text.place)


Expression = Annotated[Formula, ReadBy(_read_formula)]


def default(text: str, alias: str | None = None) -> Any:
    return Field(default_factory=lambda: Formula(text), alias=alias)


class Step(Model):
    """`text` replaces the step's generated sentence."""

    text: Words | None = None
    SHARED_HELP: ClassVar[dict[str, str]] = {
        "text": "Your own words for this step, in place of the generated ones. "
        "Empty quotes leave it out.",
        "do": "The steps to carry out.",
        "name": "A name by which later steps can refer to the cards.",
        "where": "Only the items for which this holds. `it` is the item.",
        "at_random": "Whether chance picks, instead of the player.",
    }

    @classmethod
    def verb(cls) -> str:
        return re.sub(r"\B([A-Z])", r"_\1", cls.__name__).lower()


def _read_step(value: Any) -> Step:
    if isinstance(value, Text):
        value = Entries([(value, Text("", value.place, quoted=False))], value.place)
    if not isinstance(value, Entries) or not value:
        raise Invalid("this is not a step", "write a verb and its value, such as `draw: 1`.")
    verbs = [key for key in value if key in VERBS]
    if not verbs:
        key = next(iter(value))
        mend = "put a space after the colon." if ":" in key else suggest(key, VERBS)
        raise Invalid(f"`{key}` is not a step", mend, value.key_place(key))
    verb, *others = verbs
    if others:
        mend = "start each step with its own `- `."
        if "if" in verbs:
            mend = "put the steps that depend on the `if` under `then:`."
        message = f"`{verb}` and `{others[0]}` are two steps written as one"
        raise Invalid(message, mend, value.key_place(others[0]))
    if is_blank(value[verb]) and VERBS[verb] not in (Prevent, EndTurn, EndGame):
        mend = f"write it after the colon: `{verb}: …`."
        raise Invalid(f"`{verb}` needs a value", mend, value.key_place(verb))
    if VERBS[verb] in (Let, Set, Add) and not isinstance(value[verb], Entries):
        mend = f"write both, as in `{verb}: {{{'spare' if verb == 'let' else 'me.score'}: 1}}`."
        raise Invalid(f"`{verb}` needs a name and a value", mend, value.key_place(verb))
    step = VERBS[verb].model_validate(value)
    step._place = value.key_place(verb)
    return step


if TYPE_CHECKING:
    Script: TypeAlias = tuple["AnyStep", ...]
else:
    Script = Annotated[tuple[Annotated[Step, ReadBy(_read_step)], ...], BeforeValidator(as_list)]


class Note(Step):
    note: Words
    HELP: ClassVar = {"note": "Something for people to do, which the engine has no part in."}


class Shuffle(Step):
    shuffle: Expression
    HELP: ClassVar = {"shuffle": "Shuffles this pile."}


class Deal(Step):
    deal: Expression
    from_: Expression = default("deck", "from")
    to: Id | None = None
    HELP: ClassVar = {
        "deal": "Deals this many cards to each player.",
        "from": "The pile to deal from. The default is `deck`.",
        "to": "The name of the piles to deal to. The default is `hand`.",
    }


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
    name: Id | None = None
    HELP: ClassVar = {
        "reveal": "Shows these cards.",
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


class Choose(Step):
    choose: Id
    among: Expression
    where: Expression | None = None
    at_random: Flag = False
    HELP: ClassVar = {
        "choose": "Has the player choose something, and gives it this name.",
        "among": "The cards, players or values to choose from.",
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


class If(Step):
    if_: Expression = Field(alias="if")
    then: Script
    else_: Script = Field((), alias="else")
    HELP: ClassVar = {
        "if": "Carries out steps only if this holds.",
        "then": "The steps if it holds.",
        "else": "The steps if it does not.",
    }


class ForEach(Step):
    for_each: Id
    among: Expression
    where: Expression | None = None
    do: Script
    HELP: ClassVar = {
        "for_each": "Repeats steps for each item of a list, giving the item this name.",
        "among": "The cards, players or values to go through.",
    }


class Repeat(Step):
    repeat: Expression
    do: Script
    HELP: ClassVar = {"repeat": "Repeats steps this many times."}


class While(Step):
    while_: Expression = Field(alias="while")
    do: Script
    HELP: ClassVar = {"while": "Repeats steps for as long as this holds."}


class As(Step):
    as_: Expression = Field(alias="as")
    do: Script
    HELP: ClassVar = {"as": "Has each of these players carry out steps, as `me`."}


class Against(Step):
    against: Expression
    do: Script
    HELP: ClassVar = {
        "against": "Aims steps at each of these players, as `target`, who may react first."
    }


class Titled(Model):
    """Steps with a name for the booklet: a move or a routine."""

    title: Words | None = None
    text: Words | None = None
    do: Script = ()

    @classmethod
    def expand(cls, value: Value) -> Value:
        if isinstance(value, Entries) and not value.keys() & VERBS.keys():
            return value
        return Entries([("do", value)], value.place)


class OneOf(Step):
    one_of: dict[Id, Titled]
    otherwise: Script | None = None
    HELP: ClassVar = {
        "one_of": "Has the player make one of these moves.",
        "otherwise": "The steps if no move is possible.",
    }


class AnyNumberOf(Step):
    any_number_of: dict[Id, Titled]
    HELP: ClassVar = {"any_number_of": "Lets the player make these moves, as often as they like."}


class May(Step):
    may: Script
    HELP: ClassVar = {"may": "Lets the player choose whether to carry out these steps."}


class Run(Step):
    run: Id
    HELP: ClassVar = {"run": "Carries out this routine."}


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


# The verbs. Each pass ends its `match` in `assert_never`, so mypy finds any that it leaves out.
AnyStep: TypeAlias = (
    (Note | Shuffle | Deal | Draw | Swap | Reveal | Play | Pay | Choose | Require | Let | Set | Add)
    | (If | ForEach | Repeat | While | As | Against | OneOf | AnyNumberOf | May | Run | NextTurn)
    | (Win | Lose | Prevent | EndTurn | EndGame | Move | Take | Discard)
)
VERBS: dict[str, type[AnyStep]] = {step.verb(): step for step in get_args(AnyStep)}


def help_for(step: type[AnyStep], key: str) -> str:
    """No base class has a `HELP`, so mypy finds a verb without one."""
    shared = Step.SHARED_HELP | (Transfer.SHARED_HELP if issubclass(step, Transfer) else {})
    return (shared | step.HELP).get(key, "")


def conditions_in(script: Iterable[Step]) -> int:
    """How many steps at the head of a script are costs and choices, with no effect as yet."""
    return len(
        list(takewhile(lambda s: isinstance(s, Note | Let | Require | Choose | Pay), script))
    )


def moves_of(step: Step) -> dict[Text, Titled]:
    if isinstance(step, OneOf):
        return step.one_of
    return step.any_number_of if isinstance(step, AnyNumberOf) else {}


def scripts_in(step: Step) -> list[Script]:
    """The lists of steps directly inside a step, under whatever keys."""
    lists = [value for value in vars(step).values() if isinstance(value, tuple) and value]
    own = [each for each in lists if isinstance(each[0], Step)]
    return own + [move.do for move in moves_of(step).values()]


def walk(script: Iterable[Step]) -> Iterator[Step]:
    """Every step of a script, nested ones included."""
    for step in script:
        yield step
        for inner in scripts_in(step):
            yield from walk(inner)
