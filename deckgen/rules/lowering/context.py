"""What lowering keeps track of: the numbering of piles and counters, and variables' slots."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Self

from deckgen.diagnostics import Place
from deckgen.rules import kernel as k
from deckgen.rules import steps
from deckgen.rules.checks import CheckedRules
from deckgen.rules.kernel import Block, Const, Expr
from deckgen.rules.lowering.build import FALSE, TRUE, by_design, exists, has_any, op, plus, when
from deckgen.rules.model import Design, Rules


class Unit:
    """Everything that one deck's procedures share."""

    def __init__(self, checked: CheckedRules) -> None:
        self.checked, self.rules, self.terms = checked, checked.rules, checked.terms
        self.piles = _number(self.rules, self.rules.piles)
        self.counters = _number(self.rules, self.rules.counters)
        self.procedures: dict[str, k.Procedure] = {}
        self.locals = count()
        self.landmarks: list[k.Landmark] = []
        self._notes: dict[tuple[str, int], k.Note] = {}

    def note(self, landmark: k.Landmark) -> Block:
        """A rule that is lowered in several places has one landmark."""
        key = landmark.kind, id(landmark.subject)
        if key not in self._notes:
            self._notes[key] = k.Note(len(self.landmarks))
            self.landmarks.append(landmark)
        return (self._notes[key],)

    def pile_numbers(self, name: str) -> tuple[int, ...]:
        return tuple(number for number, pile in enumerate(self.piles) if pile.name == name)

    def counter_number(self, name: str) -> int:
        return [counter.name for counter in self.counters].index(name)

    def built_in(self, role: str, player: Expr | None = None) -> Expr:
        """The number of a built-in counter."""
        first = Const(self.counter_number(self.rules.built_in[role]))
        return first if player is None else plus(first, player)

    def offset(self, name: str, owner: Expr) -> Expr:
        """Which of the piles or counters of this name is the owner's."""
        return op("mod", owner, Const(self.rules.teams)) if self.rules.is_per_team(name) else owner

    def pile_of(self, name: str, owner: Expr) -> Expr:
        return plus(Const(self.pile_numbers(name)[0]), self.offset(name, owner))

    def holds_for(self, test: Callable[[Design], object], card: Expr) -> Expr:
        return by_design([int(bool(test(d))) for d in self.rules.designs], op("face", card))

    def is_labelled(self, labels: Iterable[str], design: Expr) -> Expr:
        members = frozenset().union(*(self.rules.labels[label] for label in labels))
        return by_design([int(n in members) for n in range(len(self.rules.designs))], design, 0)

    def define(
        self, name: str, parameters: tuple[str, ...], body: Callable[["Context"], Block]
    ) -> None:
        slots = [k.Slot(index) for index in range(1, len(parameters) + 1)]
        variables = dict(zip(parameters, slots, strict=True))
        block = body(Context(self, slots, variables, self.rules.spec.place))
        self.procedures[name] = k.Procedure(len(parameters), len(slots), block)


def _number(rules: Rules, names: Iterable[str]) -> tuple[k.Holder, ...]:
    """Those of one name are consecutive, so a seat or a trait's value is an offset."""
    holders: list[k.Holder] = []
    for name in names:
        per, many = rules.per(name), rules.piles[name].many if name in rules.piles else None
        if per == "player":
            holders += (k.Holder(name, seat) for seat in range(rules.spec.players.max))
        elif rules.is_per_team(name):
            holders += (k.Holder(name, team) for team in range(rules.teams))
        elif many:
            holders += (k.Holder(name, value=str(n + 1)) for n in range(many))
        else:
            holders += (
                [k.Holder(name, value=v) for v in rules.traits[per]] if per else [k.Holder(name)]
            )
    return tuple(holders)


@dataclass(frozen=True)
class Context:
    unit: Unit
    # The procedure's slots so far; all of its contexts share the list.
    slots: list[k.Slot] = field(repr=False)
    variables: Mapping[str, Expr]
    place: Place
    # Whether a move made here may win the game for the player whose turn it is.
    in_turn: bool = False
    # In a phase, and not yet in anybody's turn.
    between_turns: bool = False
    # The card being played, while it is still in hand and must not be chosen or spent.
    spoken_for: Expr | None = None
    # Cards that were chosen for some other purpose, and so cannot pay a cost.
    chosen: tuple[Expr, ...] = ()

    @property
    def me(self) -> Expr:
        return self.variables["me"]

    def binding(self, name: str | None, value: Expr) -> Self:
        return replace(self, variables={**self.variables, name: value}) if name else self

    def choosing(self, step: steps.Choose, item: Expr) -> Self:
        is_card = self.unit.terms[step.among].type.base == "card" and not step.how_many
        chosen = (*self.chosen, item) if is_card else self.chosen
        return replace(self.binding(step.choose, item), chosen=chosen)

    def at(self, place: Place) -> Self:
        return replace(self, place=place)

    def slot(self) -> k.Slot:
        self.slots.append(k.Slot(len(self.slots) + 1))
        return self.slots[-1]

    def keep(self, value: Expr) -> tuple[Block, Expr]:
        """Work a value out once, now, for later use."""
        if isinstance(value, Const | k.Slot):
            return (), value
        slot = self.slot()
        return (k.Assign(slot, value),), slot

    def fold(self, how: k.Combination, items: Expr, body: Callable[[Expr], Expr]) -> Expr:
        item = k.Local(next(self.unit.locals))
        result = body(item)
        if result == TRUE and how in ("only", "any"):
            return items if how == "only" else has_any(items)
        if result == FALSE and how == "any":
            return FALSE
        return k.Fold(how, item, items, result, self.place)

    def for_each(self, items: Expr, body: Callable[[Expr], Block]) -> Block:
        if isinstance(items, k.Op) and items.name in ("list", "single") and len(items.args) == 1:
            kept, item = self.keep(items.args[0])
            return kept + when(exists(item) if items.name == "single" else TRUE, body(item))
        slot = self.slot()
        return (k.ForEach(slot, items, body(slot), self.place),)

    def repeat(self, times: Expr, body: Block, go_on: Expr = TRUE) -> Block:
        if times == Const(1):
            return when(go_on, body)
        kept, limit = self.keep(times)
        laps = self.slot()
        more = op("lt", laps, limit)
        condition = more if go_on == TRUE else op("and", more, go_on)
        return (*kept, k.Repeat(laps, condition, body, self.place))

    def while_(self, condition: Expr, body: Block) -> Block:
        return (k.Repeat(self.slot(), condition, body, self.place),)
