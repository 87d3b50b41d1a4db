"""The small language that every rule is lowered to, and that the engine runs.

Every value is an integer or a sequence of them. A card is a token whose face says which design it
is; piles, counters, designs and seats are numbered from 0; NOTHING stands for none of them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

from deckgen.diagnostics import Place
from deckgen.rules.schema import Condition
from deckgen.rules.steps import Step, Titled

NOTHING = -1

Constant: TypeAlias = int | tuple["Constant", ...]
# These depend on their operands alone. engine/calculations.py says what each means.
Calculation: TypeAlias = Literal[
    "range", "odds", "different", "largest_set", "sets", "longest_run", "in_order", "groups",
    "leftover", "in_sets",
]  # fmt: skip
Operation: TypeAlias = Literal[
    "add", "sub", "mul", "div", "mod", "min", "max", "bounded", "eq", "ne", "lt", "le", "gt", "ge",
    "and", "or", "not", "if", "in", "size", "has_any", "list", "single", "join", "item", "top",
    "bottom", "top_few", "highest", "lowest", "something", "face", "contents", "where", "owner",
    "counter", "current", "players", "opponents", "left", "right", "seat", "seats", "distinct",
    "missing", "prevented", "next", "is_up", "distinct_groups", "position", "hidden",
] | Calculation  # fmt: skip
# What can be left early, from the outermost in.
Level: TypeAlias = Literal["round", "phase", "trick", "turn"]
Combination: TypeAlias = Literal["any", "all", "only", "sum", "each", "most"]


@dataclass(frozen=True)
class Const:
    value: Constant


@dataclass(frozen=True)
class Slot:
    """A variable in a procedure's frame. Its parameters come first, from 1; slot 1 is `me`."""

    index: int


@dataclass(frozen=True)
class Local:
    """A variable that lives only while one expression is worked out."""

    index: int


@dataclass(frozen=True)
class Op:
    """engine/interpreter.py says what each means. `place` is blamed if it has no answer."""

    name: Operation
    args: tuple["Expr", ...] = ()
    place: Place | None = None


@dataclass(frozen=True)
class ByDesign:
    """A look-up in a table with a row for each design, and a last one for NOTHING."""

    table: tuple[Constant, ...]
    design: "Expr"


@dataclass(frozen=True)
class Fold:
    """`body` for each of `items`, combined. `most` keeps all the items that tie for the top."""

    how: Combination
    item: Local
    items: "Expr"
    body: "Expr"
    place: Place | None = None


Expr: TypeAlias = Const | Slot | Local | Op | ByDesign | Fold


@dataclass(frozen=True)
class Move:
    card: Expr
    pile: Expr
    under: bool = False
    # How many cards it is to have beneath it, if it goes to neither end.
    at: Expr | None = None


@dataclass(frozen=True)
class Shuffle:
    pile: Expr


@dataclass(frozen=True)
class Reveal:
    cards: Expr
    players: Expr


@dataclass(frozen=True)
class Flip:
    """Turns cards where they lie. One that is up is seen by all, until it moves."""

    cards: Expr
    up: bool


@dataclass(frozen=True)
class Tell:
    """The players learn that the card is one of these designs."""

    card: Expr
    designs: Expr
    players: Expr


@dataclass(frozen=True)
class Hide:
    """Keeps a player's secret choice in a numbered cell. For the others, it is any of `among`."""

    cell: int
    value: Expr
    among: Expr
    player: Expr


@dataclass(frozen=True)
class Assign:
    slot: Slot
    value: Expr


@dataclass(frozen=True)
class SetCounter:
    counter: Expr
    value: Expr


@dataclass(frozen=True)
class If:
    condition: Expr
    then: "Block"
    otherwise: "Block" = ()


@dataclass(frozen=True)
class ForEach:
    """Goes through the items as they were when it began."""

    slot: Slot
    items: Expr
    body: "Block"
    place: Place


@dataclass(frozen=True)
class Repeat:
    """`laps` counts from 0, and bounds the loop."""

    laps: Slot
    condition: Expr
    body: "Block"
    place: Place


@dataclass(frozen=True, eq=False)
class Branch:
    """One option while `when` holds; or, with `among`, one for each value, put into `slot`."""

    name: str
    when: Expr
    body: "Block"
    among: Expr | None = None
    slot: Slot | None = None
    # The base type of the values, which says how to name them.
    values: str = ""
    move: Titled | None = None
    # Whether the value is a card that gets played.
    plays: bool = False
    # What else must hold for it to have been on offer, which onlookers may reason from.
    implies: Expr = Const(1)


@dataclass(frozen=True, eq=False)
class Choose:
    """Asks a player, if there is an option. A lone one is taken unasked, unless it is a move."""

    purpose: Literal["move", "pick", "give", "react"]
    player: Expr
    branches: tuple[Branch, ...]
    otherwise: "Block"
    place: Place
    step: Step | None = None
    # Whether the others are never told what was chosen.
    secret: bool = False


@dataclass(frozen=True, eq=False)
class Pay:
    """Asks for cards worth at least `amount`, by each design's `worth`, and puts them in `slot`."""

    player: Expr
    amount: Expr
    cards: Expr
    worth: tuple[int, ...]
    slot: Slot
    place: Place
    step: Step


@dataclass(frozen=True)
class PickAtRandom:
    slot: Slot
    among: Expr
    values: str


@dataclass(frozen=True)
class Call:
    procedure: str
    args: tuple[Expr, ...]
    place: Place


@dataclass(frozen=True)
class CallByDesign:
    """Calls the procedure that a design has, if it has one."""

    procedures: tuple[str | None, ...]
    design: Expr
    args: tuple[Expr, ...]
    place: Place
    # Set off by a card that nobody saw coming, so a bot that looks ahead does not count on it.
    surprise: bool = False


@dataclass(frozen=True)
class Announce:
    """Runs `offer`, in which players may react, and then `body` unless that was prevented."""

    offer: Call
    body: "Block"


@dataclass(frozen=True)
class Prevent:
    pass


@dataclass(frozen=True)
class EndTurn:
    pass


@dataclass(frozen=True)
class Section:
    """A round, a phase, the taking of a trick or a part of a turn."""

    level: Level
    name: str
    body: "Block"


@dataclass(frozen=True)
class Leave:
    """Skips to the end of the innermost Section of this level, if there is one."""

    level: Level


@dataclass(frozen=True)
class BeginTurn:
    """`follows_on` says that only the position has changed since the last turn began."""

    player: Expr
    follows_on: Expr


@dataclass(frozen=True)
class Sealed:
    """Choices that nobody else learns of until all are made. It changes nothing but slots."""

    body: "Block"


@dataclass(frozen=True)
class NextPlayer:
    player: Expr


@dataclass(frozen=True)
class Lose:
    player: Expr


@dataclass(frozen=True)
class Finish:
    winners: Expr


@dataclass(frozen=True)
class Stuck:
    place: Place


@dataclass(frozen=True)
class Note:
    """Tells a playtest that play has come to one of the program's `landmarks`. It has no effect."""

    landmark: int


@dataclass(frozen=True, eq=False)
class Landmark:
    """A step begins, or finds its pile empty; or a step or a condition ends the game."""

    kind: Literal["step", "empty", "ending"]
    subject: Step | Condition


Statement: TypeAlias = (
    (Move | Shuffle | Reveal | Assign | SetCounter | PickAtRandom | If | ForEach | Repeat)
    | (Choose | Pay | Call | CallByDesign | Announce)
    | (Prevent | EndTurn | NextPlayer | Lose | Finish | Stuck)
    | (Flip | Tell | Hide | Section | Leave | BeginTurn | Sealed | Note)
)
Block: TypeAlias = tuple[Statement, ...]


@dataclass(frozen=True)
class Procedure:
    parameters: int
    slots: int
    body: Block


@dataclass(frozen=True)
class Holder:
    """One numbered pile or counter: its name, and whose it is. A team's has its first seat."""

    name: str
    seat: int = NOTHING
    value: str | None = None


@dataclass(frozen=True, eq=False)
class Program:
    piles: tuple[Holder, ...]
    counters: tuple[Holder, ...]
    procedures: Mapping[str, Procedure]
    # The procedures that make up a turn. EndTurn skips to the next of them.
    # A game in rounds has none: its set-up goes on to play them all.
    phases: tuple[str, ...]
    # For the player in slot 1: whether they have won or lost, and their rank (higher is better).
    win: Expr | None
    lose: Expr | None
    ranking: tuple[Expr, ...]
    # What else a bot should make high, each in hundredths of a step toward winning.
    advice: tuple[Expr, ...]
    landmarks: tuple[Landmark, ...] = ()


_NODES = {*get_args(Statement), *get_args(Expr), Branch, Procedure}
_LEAVES = {Const, Slot, Local}
_DATA = ("table", "worth", "procedures")


def children(node: object) -> list[object]:
    """The statements, branches and expressions directly inside a node or a block."""
    if isinstance(node, tuple):
        return list(node)
    # Most nodes are of these few kinds.
    if type(node) is Op:
        return list(node.args)
    if type(node) in _LEAVES:
        return []
    found: list[object] = []
    for name, value in vars(node).items():
        if type(value) in _NODES:
            found.append(value)
        elif isinstance(value, tuple) and name not in _DATA:
            found += value
    return found


def operands(node: Expr) -> tuple[Expr, ...]:
    match node:
        case Op():
            return node.args
        case Fold():
            return node.items, node.body
        case ByDesign():
            return (node.design,)
    return ()


def rewritten(node: Expr, changes: Mapping[Expr, Expr]) -> Expr:
    if node in changes:
        return changes[node]
    match node:
        case Op():
            return replace(node, args=tuple(rewritten(arg, changes) for arg in node.args))
        case Fold():
            items, body = rewritten(node.items, changes), rewritten(node.body, changes)
            return replace(node, items=items, body=body)
        case ByDesign():
            return replace(node, design=rewritten(node.design, changes))
    return node


def statements(node: object) -> Iterator[object]:
    """Everything inside a node but its expressions."""
    for child in children(node):
        if not isinstance(child, Expr):
            yield child
            yield from statements(child)


def parts(node: object) -> Iterator[object]:
    """A node, and everything inside it."""
    waiting = [node]
    while waiting:
        yield (part := waiting.pop())
        waiting += reversed(children(part))
