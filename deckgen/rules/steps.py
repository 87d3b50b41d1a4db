"""The steps an author can write. Each is a mapping with one verb: its class's name."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Any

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


Script = Annotated[tuple[Annotated[Step, ReadBy(_read_step)], ...], BeforeValidator(as_list)]


class Note(Step):
    """Something for people to do that the engine has no part in."""

    note: Words


class Shuffle(Step):
    shuffle: Expression


class Deal(Step):
    deal: Expression
    from_: Expression = default("deck", "from")
    to: Id | None = None


class Draw(Step):
    draw: Expression
    from_: Expression = default("deck", "from")
    to: Expression = default("me.hand")
    name: Id | None = None


class Transfer(Step):
    """Names its cards outright, or says how many (or `all`) to pick `from` a pile."""

    from_: Expression = default("me.hand", "from")
    where: Expression | None = None
    highest: Id | None = None
    lowest: Id | None = None
    at_random: Flag = False
    or_fewer: Flag = False
    name: Id | None = None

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


class Take(Transfer):
    take: Expression
    to: Expression = default("me.hand")
    under: Flag = False


class Discard(Transfer):
    discard: Expression


class Swap(Step):
    swap: Expression
    with_: Expression = Field(alias="with")


class Reveal(Step):
    reveal: Expression
    to: Expression | None = None
    name: Id | None = None


class Play(Step):
    play: Expression
    where: Expression | None = None
    to: Expression | None = None
    name: Id | None = None


class Pay(Step):
    pay: Expression
    with_: Id = Field(alias="with")
    from_: Expression = default("me.hand", "from")
    to: Expression | None = None


class Choose(Step):
    choose: Id
    among: Expression
    where: Expression | None = None
    at_random: Flag = False


class Require(Step):
    require: Expression


class Let(Step):
    let: dict[Id, Expression]


class Set(Step):
    set: dict[Expression, Expression]


class Add(Step):
    add: dict[Expression, Expression]


class If(Step):
    if_: Expression = Field(alias="if")
    then: Script
    else_: Script = Field((), alias="else")


class ForEach(Step):
    for_each: Id
    among: Expression
    where: Expression | None = None
    do: Script


class Repeat(Step):
    repeat: Expression
    do: Script


class While(Step):
    while_: Expression = Field(alias="while")
    do: Script


class As(Step):
    as_: Expression = Field(alias="as")
    do: Script


class Against(Step):
    against: Expression
    do: Script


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


class AnyNumberOf(Step):
    any_number_of: dict[Id, Titled]


class May(Step):
    may: Script


class Run(Step):
    run: Id


class NextTurn(Step):
    next_turn: Expression


class Win(Step):
    win: Expression


class Lose(Step):
    lose: Expression


def _no_value(value: object) -> None:
    raise Invalid("this step takes no value", "write the verb alone, with no colon.")


_Nothing = Annotated[None, ReadBy(_no_value)]


class Prevent(Step):
    prevent: _Nothing = None


class EndTurn(Step):
    end_turn: _Nothing = None


class EndGame(Step):
    end_game: _Nothing = None


VERBS: dict[str, type[Step]] = {
    step.verb(): step
    for step in (*Step.__subclasses__(), *Transfer.__subclasses__())
    if step is not Transfer
}


def conditions_in(script: Iterable[Step]) -> int:
    """How many steps at the head of a script are costs and choices, with no effect as yet."""
    return len(
        list(takewhile(lambda s: isinstance(s, Note | Let | Require | Choose | Pay), script))
    )


def moves_of(step: Step) -> dict[Text, Titled]:
    if isinstance(step, OneOf):
        return step.one_of
    return step.any_number_of if isinstance(step, AnyNumberOf) else {}


def walk(script: Iterable[Step]) -> Iterator[Step]:
    """Every step of a script, nested ones included."""
    for step in script:
        yield step
        for name in ("do", "then", "else_", "may", "otherwise"):
            yield from walk(getattr(step, name, None) or ())
        for move in moves_of(step).values():
            yield from walk(move.do)
