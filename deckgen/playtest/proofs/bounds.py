"""The least and the most that a term can ever be, with so many players. Truths are 0 and 1."""

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from deckgen.playtest.proofs.outline import Outline
from deckgen.rules import steps
from deckgen.rules.sentences.shapes import label_tested
from deckgen.rules.terms import Term


class Range(NamedTuple):
    low: float
    high: float


ANY, MAYBE, FALSE, TRUE = Range(-inf, inf), Range(0, 1), Range(0, 0), Range(1, 1)


def spanning(ranges: Iterable[Range]) -> Range:
    lows, highs = zip(*ranges, strict=True)
    return Range(min(lows), max(highs))


class Bounds:
    def __init__(self, outline: Outline, players: int) -> None:
        self.outline, self.rules, self.players = outline, outline.rules, players
        board = outline.engine.board(players)
        # By design: the copies that are in play, and the pile that they start in.
        self.copies = [
            0 if players < (design.behaviour.min_players or 0) else design.copies
            for design in self.rules.designs
        ]
        self.start = {name: len(board.piles[board.pile(name)]) for name in self.rules.piles}
        # A rule that takes cards out of the box may bring any of them into play.
        if "box" in outline.touched:
            self.copies = [design.copies for design in self.rules.designs]
        self.may_leave = bool(outline.spec.lose) or any(
            isinstance(step, steps.Lose) for step in outline.steps
        )
        self._open: set[str] = set()

    @property
    def at_count(self) -> str:
        return f"with {self.players} player{'s' if self.players > 1 else ''}"

    def of(self, term: Term, it: int | None = None) -> Range:
        """`it` is the design that the card `it` is known to be."""
        args = term.args
        if term.type.base == "decimal":
            return ANY
        match term.op:
            case "term":
                # Its variables are not those of the formula around it.
                return self.of(args[0])
            case "counter" if term.name in self.rules.built_in.values():
                return ANY
            case "number" | "constant" | "truth":
                return Range(term.number, term.number)
            case "counter" if term.type.base in ("number", "truth"):
                return self._guarded(term.name)
            case "size":
                return self.size(args[0])
            case "count":
                return Range(0, self.size(args[0], label_tested(args[1])).high)
            case "field" if term.type.base in ("number", "truth") and not term.type.many:
                facts = [design.facts.get(term.name, 0) for design in self.rules.designs]
                numbers = [fact for fact in facts if isinstance(fact, int)]
                return Range(min(0, *numbers), max(0, *numbers))
            case "is" if it is not None and label_tested(term):
                return TRUE if it in self.rules.labels[term.name] else FALSE
            case "sum":
                return self._sum(*args)
            case "highest" | "lowest":
                return spanning([self.of(args[1]), FALSE])
            case "any":
                return Range(0, min(self.size(args[0]).high, self.of(args[1]).high))
            case "all":
                return Range(0, self.of(args[1]).high if self.size(args[0]).low else 1)
            case "covers":
                return MAYBE if self.size(args[0]).high else FALSE
            case "missing":
                return Range(0, inf)
            case "eq" | "ne" if args[0].type.base != "number":
                return MAYBE
        return self._combined(term, it)

    def _combined(self, term: Term, it: int | None) -> Range:
        is_truth = term.type.base == "truth"
        if term.op not in (*_COMBINE, "if"):
            return MAYBE if is_truth else ANY
        a, *more = (self.of(arg, it) for arg in term.args)
        if term.op == "if":
            return more[0] if a == TRUE else more[1] if a == FALSE else spanning(more)
        return Range(*_COMBINE[term.op](a, more[0] if more else a))

    def size(self, items: Term, label: str | None = None) -> Range:
        """How many there are; of cards, perhaps only those with a label."""
        if items.op in ("players", "opponents"):
            most = self.players - (items.op == "opponents")
            return Range(
                0 if self.may_leave or (self.rules.teams and items.op == "opponents") else most,
                most,
            )
        if items.op == "every":
            return Range(*[len(self.rules.values_of(items.name))] * 2)
        if items.op != "contents":
            return Range(0, inf)
        return spanning(self.pile_size(name, label) for name in items.args[0].type.piles)

    def pile_size(self, name: str, label: str | None = None) -> Range:
        designs = self.rules.labels[label] if label else range(len(self.copies))
        most: float = sum(self.rules.designs[design].copies for design in designs)
        if name not in self.outline.filled:
            most = min(most, self.start[name])
        most = min([most, *(room for among, room in self.limits(name) if among >= set(designs))])
        return Range(0 if label or name in self.outline.touched else self.start[name], most)

    def limits(self, pile: str) -> list[tuple[frozenset[int], float]]:
        """The designs that each limit counts, and the most that it can ever allow."""
        # A limit may count the cards in its own pile, which only the other limits then bound.
        is_nested, terms = pile in self._open, self.outline.terms
        self._open.add(pile)
        everything = frozenset(range(len(self.copies)))
        limits = [
            (
                self.rules.labels[limit.of] if limit.of else everything,
                max(0, self.of(terms[limit.max]).high),
            )
            for limit in self.rules.piles[pile].limit
            if not (is_nested and any(part.args for part in terms[limit.max].walk()))
        ]
        if not is_nested:
            self._open.remove(pile)
        return limits

    def _sum(self, items: Term, each: Term) -> Range:
        most, one = self.size(items).high, self.of(each)
        whole = Range(*(bound * most if bound and most else 0 for bound in spanning([one, FALSE])))
        subject = each.args[0].args[:1] if each.op == "field" else ()
        if items.op == "contents" and subject and subject[0].name == "it":
            facts = [(d.facts.get(each.name), d.copies) for d in self.rules.designs]
            total = sum(max(0, fact) * n for fact, n in facts if isinstance(fact, int))
            return Range(whole.low, min(whole.high, total))
        return whole

    def _guarded(self, name: str) -> Range:
        """A counter that is set from itself may be anything that its declaration allows."""
        counter = self.rules.counters[name]
        allowed = Range(
            -inf if counter.min is None else counter.min,
            inf if counter.max is None else counter.max,
        )
        allowed = MAYBE if counter.holds == "yes-no" else allowed
        if name in self._open:
            return allowed
        self._open.add(name)
        reached = [Range(counter.start, counter.start)]
        for step in self.outline.steps:
            for target, value in (getattr(step, "set", None) or getattr(step, "add", {})).items():
                if self.outline.terms[target].name == name:
                    new = self.of(self.outline.terms[value])
                    falls, rises = -inf if new.low < 0 else inf, inf if new.high > 0 else -inf
                    reached.append(Range(falls, rises) if isinstance(step, steps.Add) else new)
        self._open.remove(name)
        low, high = spanning(reached)
        return Range(max(low, allowed.low), min(high, allowed.high))


def _product(a: Range, b: Range) -> tuple[float, float]:
    corners = [x * y if x and y else 0 for x in a for y in b]
    return min(corners), max(corners)


def _equal(a: Range, b: Range) -> tuple[float, float]:
    return a.low == a.high == b.low == b.high, a.low <= b.high and b.low <= a.high


_COMBINE: dict[str, Callable[[Range, Range], tuple[float, float]]] = {
    "add": lambda a, b: (a.low + b.low, a.high + b.high),
    "sub": lambda a, b: (a.low - b.high, a.high - b.low),
    "mul": _product,
    "min": lambda a, b: (min(a.low, b.low), min(a.high, b.high)),
    "max": lambda a, b: (max(a.low, b.low), max(a.high, b.high)),
    "and": lambda a, b: (min(a.low, b.low), min(a.high, b.high)),
    "or": lambda a, b: (max(a.low, b.low), max(a.high, b.high)),
    "not": lambda a, _: (1 - a.high, 1 - a.low),
    "lt": lambda a, b: (a.high < b.low, a.low < b.high),
    "le": lambda a, b: (a.high <= b.low, a.low <= b.high),
    "gt": lambda a, b: (a.low > b.high, a.high > b.low),
    "ge": lambda a, b: (a.low >= b.high, a.high >= b.low),
    "eq": _equal,
    "ne": lambda a, b: (not _equal(a, b)[1], not _equal(a, b)[0]),
}
