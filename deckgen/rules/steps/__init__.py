"""The steps an author can write. Each is a mapping with one verb: its class's name.

`HELP` is what an editor shows for each of a verb's keys. The steps that hold others are here.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias, get_args

from pydantic import BeforeValidator, Field

from deckgen.diagnostics import suggest
from deckgen.rules.steps.base import Expression as Expression
from deckgen.rules.steps.base import Formula as Formula
from deckgen.rules.steps.base import Step as Step
from deckgen.rules.steps.base import default
from deckgen.rules.steps.cards import Deal as Deal
from deckgen.rules.steps.cards import Discard as Discard
from deckgen.rules.steps.cards import Draw as Draw
from deckgen.rules.steps.cards import Gather as Gather
from deckgen.rules.steps.cards import Insert as Insert
from deckgen.rules.steps.cards import Move as Move
from deckgen.rules.steps.cards import Pass as Pass
from deckgen.rules.steps.cards import Pay as Pay
from deckgen.rules.steps.cards import Play as Play
from deckgen.rules.steps.cards import Reveal as Reveal
from deckgen.rules.steps.cards import Shuffle as Shuffle
from deckgen.rules.steps.cards import Swap as Swap
from deckgen.rules.steps.cards import Take as Take
from deckgen.rules.steps.cards import Transfer as Transfer
from deckgen.rules.steps.cards import TurnDown as TurnDown
from deckgen.rules.steps.cards import TurnUp as TurnUp
from deckgen.rules.steps.flow import ComeBack as ComeBack
from deckgen.rules.steps.flow import EndGame as EndGame
from deckgen.rules.steps.flow import EndPhase as EndPhase
from deckgen.rules.steps.flow import EndRound as EndRound
from deckgen.rules.steps.flow import EndTurn as EndTurn
from deckgen.rules.steps.flow import GoOut as GoOut
from deckgen.rules.steps.flow import Lose as Lose
from deckgen.rules.steps.flow import NextTurn as NextTurn
from deckgen.rules.steps.flow import Prevent as Prevent
from deckgen.rules.steps.flow import Reverse as Reverse
from deckgen.rules.steps.flow import Run as Run
from deckgen.rules.steps.flow import Skip as Skip
from deckgen.rules.steps.flow import Win as Win
from deckgen.rules.steps.values import ANY_NUMBER as ANY_NUMBER
from deckgen.rules.steps.values import Add as Add
from deckgen.rules.steps.values import Choose as Choose
from deckgen.rules.steps.values import Let as Let
from deckgen.rules.steps.values import Require as Require
from deckgen.rules.steps.values import Roll as Roll
from deckgen.rules.steps.values import Set as Set
from deckgen.source.schema import Flag, Id, Invalid, Model, ReadBy, Words, as_list, read_text
from deckgen.source.values import Entries, Text, Value, is_blank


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
    if is_blank(value[verb]) and VERBS[verb] not in _BARE:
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


class EachPlayer(Step):
    each_player: Script
    HELP: ClassVar = {"each_player": "Has every player carry out these steps, one after another."}


class EachTeam(Step):
    each_team: Script
    HELP: ClassVar = {"each_team": "Has one player of each team carry out these steps."}


class AtOnce(Step):
    at_once: Script
    HELP: ClassVar = {"at_once": "Everyone chooses in secret, and only then does anything happen."}


class Turns(Step):
    turns: Script
    first: Expression | None = None
    until: Expression | None = None
    each: Expression | None = None
    HELP: ClassVar = {
        "turns": "In a phase, players take turns at these steps.",
        "first": "Who starts. The default is the player on the dealer's left.",
        "until": "The turns stop when this holds. It is tested before each.",
        "each": "How many turns each player has, at most.",
    }


class Tricks(Step):
    tricks: Expression
    follow: Expression | None = None
    freely: Flag = False
    highest: Expression
    trumps: Expression | None = None
    first: Expression | None = None
    opens_with: Expression | None = None
    where: Expression | None = None
    avoid: Annotated[tuple[Expression, ...], BeforeValidator(as_list)] = ()
    from_: Expression = default("me.hand", "from")
    to: Expression = default("trick")
    won_to: Expression = default("me.taken")
    then: Script = ()
    HELP: ClassVar = {
        "tricks": "In a phase, plays this many tricks, or `all`. Each winner leads the next.",
        "follow": "The trait in which players must match the first card if they can.",
        "freely": "Whether players need not follow, though only the suit led or a trump can win.",
        "highest": "What ranks the cards: a trait, a field or a term.",
        "trumps": "The suit that beats the others.",
        "first": "Who leads first. The default is the player on the dealer's left.",
        "opens_with": "A card whose holder must lead it to the first trick.",
        "avoid": "Cards that may be played only by someone who has no other to play.",
        "from": "The pile that each plays from. The default is `me.hand`.",
        "to": "Where the cards lie until the trick is won. The default is `trick`.",
        "won_to": "Where the winner puts them. The default is `me.taken`.",
        "then": "The steps for the winner of each trick.",
    }

    @property
    def takes_all(self) -> bool:
        return self.tricks.text == "all"


def _read_chance(value: object) -> Formula:
    text = read_text(value)
    return Formula(text.strip().removesuffix("%").strip(), text.place)


class Attempt(Step):
    attempt: Words
    chance: Annotated[Formula, ReadBy(_read_chance)]
    then: Script = ()
    else_: Script = Field((), alias="else")
    HELP: ClassVar = {
        "attempt": "A question or a task, which the other players judge.",
        "chance": "How often in a hundred a bot gets it right.",
        "then": "The steps if the player gets it right.",
        "else": "The steps if not.",
    }


# The steps after which no more of their list is carried out.
Leaving: TypeAlias = Win | EndTurn | EndGame | EndPhase | EndRound
_BARE = (Prevent, EndTurn, EndGame, EndPhase, EndRound, Reverse)

# The verbs. Each pass ends its `match` in `assert_never`, so mypy finds any that it leaves out.
AnyStep: TypeAlias = (
    (Note | Shuffle | Deal | Draw | Swap | Reveal | Play | Pay | Choose | Require | Let | Set | Add)
    | (If | ForEach | Repeat | While | As | Against | OneOf | AnyNumberOf | May | Run | NextTurn)
    | (Win | Lose | Prevent | EndTurn | EndGame | Move | Take | Discard)
    | (Pass | Gather | Insert | TurnUp | TurnDown | Roll | Attempt)
    | (EachPlayer | EachTeam | AtOnce | Turns | Tricks)
    | (EndPhase | EndRound | Reverse | Skip | GoOut | ComeBack)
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


def choices_in(script: Iterable[Step]) -> int:
    """As `conditions_in`, up to the first that moves a card or needs chance."""
    head = list(script)[: conditions_in(script)]
    stops = (isinstance(s, Pay) or (isinstance(s, Choose) and s.at_random) for s in head)
    return [*stops, True].index(True)


def names_given(step: Step) -> list[Text]:
    """The names that a step introduces."""
    names = [getattr(step, key, None) for key in ("name", "choose", "for_each")]
    return [*filter(None, names), *(step.let if isinstance(step, Let) else ())]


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
