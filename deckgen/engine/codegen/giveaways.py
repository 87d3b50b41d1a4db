"""Find where a rule gives something away about a hidden hand.

Whoever does not follow suit has none of it, and whoever asks for a rank has one. Each is a
condition on a hand that the table sees hold or fail, and all of whose other parts are public.
"""

from collections import defaultdict
from dataclasses import dataclass, replace

from deckgen.rules import kernel as k
from deckgen.rules.kernel import Const, Expr, Fold, Op, Slot
from deckgen.rules.lowering.build import TRUE, all_of, op
from deckgen.rules.model import Rules

# Each deduction goes through all the designs.
_MOST_DESIGNS = 256
# Stands for a value that the table never sees.
_UNSEEN = op("hidden", Const(0))


@dataclass(frozen=True)
class Giveaway:
    """If `when` holds, the pile has a card of one of these designs, or else has none."""

    pile: Expr
    designs: Expr
    has: bool
    when: Expr = TRUE


class Giveaways:
    """Those of one procedure."""

    def __init__(self, program: k.Program, rules: Rules, procedure: k.Procedure) -> None:
        self._program, self._rules = program, rules
        # All that each slot can be given.
        self._sources: dict[Slot, list[Expr]] = defaultdict(list)
        self._secret: set[k.Choose] = set()
        for index in range(2, procedure.parameters + 1):
            self._sources[Slot(index)].append(_UNSEEN)
        nodes = list(k.statements(procedure.body))
        for node in nodes:
            self._note(node)
        # Everyone knows whose turn it is, however that was decided.
        for node in nodes:
            if isinstance(node, k.BeginTurn) and isinstance(node.player, Slot):
                self._sources[node.player] = []

    def of_branch(self, node: k.Choose, branch: k.Branch) -> list[Giveaway]:
        if node in self._secret:
            return []
        truths = [branch.when, branch.implies]
        if branch.slot and branch.values != "position" and (test := _filter(branch.among)):
            truths.append(k.rewritten(test.body, {test.item: branch.slot}))
        return [each for truth in truths for each in self._of_condition(truth, True)]

    def of_no_option(self, node: k.Choose) -> list[Giveaway]:
        return [
            replace(each, when=branch.when)
            for branch in node.branches
            if node not in self._secret and self._is_public(branch.when)
            if (test := _filter(branch.among))
            for each in self._of_search(test, False)
        ]

    def of_if(self, node: k.If, holds: bool) -> list[Giveaway]:
        found = self._of_condition(node.condition, holds)
        return found if found and any(map(self._is_seen, node.then + node.otherwise)) else []

    def after_loop(self, node: k.ForEach) -> list[Giveaway]:
        """Once all the cards of some sort have been handed over, there are no more."""
        moves = any(isinstance(step, k.Move) and step.card == node.slot for step in node.body)
        test = _filter(node.items)
        if not (moves and test):
            return []
        none_left = op("not", replace(test, how="any"))
        return [replace(each, when=none_left) for each in self._of_search(test, False)]

    def _of_condition(self, condition: Expr, holds: bool) -> list[Giveaway]:
        match condition:
            case Op("not", (inner,)):
                return self._of_condition(inner, not holds)
            case Op("and" | "or", parts) if (condition.name == "and") == holds:
                return [each for part in parts for each in self._of_condition(part, holds)]
            case Op("and" | "or", parts):
                return self._by_elimination(parts, holds)
            case Fold("any") as test:
                return self._of_search(test, holds)
            case Fold("all") as test:
                return self._of_search(replace(test, body=op("not", test.body)), not holds)
            case Op("has_any", (Fold("only") as test,)):
                return self._of_search(test, holds)
            case Op(name, (Op("size", (Fold("only") as test,)), Const(int(count)))):
                if (name, count) in (("gt", 0), ("ge", 1), ("ne", 0), ("eq", 0)):
                    return self._of_search(test, holds != (name == "eq"))
        return []

    def _by_elimination(self, parts: tuple[Expr, ...], holds: bool) -> list[Giveaway]:
        """One part came out this way. If no public one did, it was the other."""
        private = [part for part in parts if not self._is_public(part)]
        others = [op("not", part) if holds else part for part in parts if part not in private]
        if len(private) != 1:
            return []
        found = self._of_condition(private[0], holds)
        return [replace(each, when=all_of(*others, each.when)) for each in found]

    def _of_search(self, test: Fold, has: bool) -> list[Giveaway]:
        """For a search through a hand, by a test of nothing but each card's design."""
        designs = len(self._rules.designs)
        if not (isinstance(test.items, Op) and test.items.name == "contents"):
            return []
        (pile,) = test.items.args
        if self._seen_by(pile) != "owner" or designs > _MOST_DESIGNS:
            return []
        face = op("face", test.item)
        blank = k.rewritten(test.body, {face: Const(0), test.item: _UNSEEN})
        if not (self._is_public(pile) and self._is_public(blank)):
            return []
        every, body = Const(tuple(range(designs))), k.rewritten(test.body, {face: test.item})
        return [Giveaway(pile, replace(test, how="only", items=every, body=body), has)]

    def _note(self, node: object) -> None:
        match node:
            case k.Sealed():
                self._secret |= {n for n in k.statements(node.body) if isinstance(n, k.Choose)}
            case k.Assign():
                self._sources[node.slot].append(node.value)
            case k.ForEach():
                self._sources[node.slot].append(node.items)
            case k.PickAtRandom() | k.Pay():
                self._sources[node.slot].append(_UNSEEN)
            case k.Choose():
                self._secret |= {node} if node.secret else set()
                for branch in node.branches:
                    if branch.slot:
                        self._sources[branch.slot].append(self._chosen(node, branch))

    def _chosen(self, node: k.Choose, branch: k.Branch) -> Expr:
        """Something that is just as public as the value that is chosen."""
        if node in self._secret:
            return _UNSEEN
        if branch.values not in ("card", "group"):
            return TRUE
        is_shown = any(
            isinstance(step, k.Move)
            and step.card == branch.slot
            and self._seen_by(step.pile) == "everyone"
            for step in k.statements(branch.body if branch.plays else ())
        )
        return TRUE if is_shown else branch.among or _UNSEEN

    def _is_public(self, value: Expr, visited: frozenset[Slot] = frozenset()) -> bool:
        match value:
            case Slot():
                sources = () if value in visited else self._sources[value]
                return all(self._is_public(each, visited | {value}) for each in sources)
            case Op("size" | "has_any", (Op("contents", (pile,)),)):
                return self._is_public(pile, visited)
            case Op("contents", (pile,)) if self._seen_by(pile) != "everyone":
                return False
            case Op("counter", (counter,)) if not self._is_open(counter):
                return False
            case Op("hidden"):
                return False
        return all(self._is_public(part, visited) for part in k.operands(value))

    def _is_seen(self, step: k.Statement) -> bool:
        if isinstance(step, k.SetCounter):
            return self._is_open(step.counter)
        if isinstance(step, k.ForEach | k.Repeat):
            return any(isinstance(each, k.Move) for each in k.statements(step.body))
        return isinstance(step, k.Move | k.NextPlayer)

    def _seen_by(self, pile: Expr) -> str | None:
        if isinstance(pile, Slot) and len(self._sources[pile]) == 1:
            pile = self._sources[pile][0]
        first = _first_number(pile)
        return None if first is None else self._rules.piles[self._program.piles[first].name].seen_by

    def _is_open(self, counter: Expr) -> bool:
        first = _first_number(counter)
        name = None if first is None else self._program.counters[first].name
        return name is not None and self._rules.counters[name].seen_by == "everyone"


def _first_number(number: Expr) -> int | None:
    """Piles or counters of one name are numbered by adding a seat to the first."""
    match number:
        case Const(int(first)) | Op("add", (Const(int(first)), _)):
            return first
    return None


def _filter(items: Expr | None) -> Fold | None:
    if isinstance(items, Op) and items.name == "distinct":
        items = items.args[0]
    return items if isinstance(items, Fold) and items.how == "only" else None
