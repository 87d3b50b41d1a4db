"""Prove that a game repeats for ever, by Brent's method, over turns with no choice or chance."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.rules import kernel
from deckgen.rules.kernel import ByDesign, CallByDesign, Const, Expr, Op, Program, SetCounter


class CardEquivalence:
    """What the rules can tell apart. Positions that differ in nothing else have the same future."""

    def __init__(self, program: Program, designs: int) -> None:
        nodes = list(kernel.parts(tuple(program.procedures.values())))
        self.classes = _classes(nodes, designs)
        read = _counters_read(nodes, program)
        self.counters = [n for n, counter in enumerate(program.counters) if counter.name in read]


def _classes(nodes: list[object], designs: int) -> list[int]:
    """Designs are alike if rules only ever look them up in tables, and all their rows agree."""
    look_ups = [node for node in nodes if isinstance(node, ByDesign | CallByDesign)]
    looked_up = sum(_is_op(node.design, "face") for node in look_ups)
    if (
        sum(_is_op(node, "face", "distinct", "distinct_groups", "missing") for node in nodes)
        > looked_up
    ):
        return list(range(designs))
    tables: list[Sequence[object]] = [
        node.table if isinstance(node, ByDesign) else node.procedures for node in look_ups
    ]
    tables += [node.worth for node in nodes if isinstance(node, kernel.Pay)]
    seen: dict[object, int] = {}
    return [seen.setdefault(tuple(table[n] for table in tables), n) for n in range(designs)]


def _counters_read(nodes: list[object], program: Program) -> set[str]:
    """A tally that is read only to add to itself changes nothing, though it never repeats."""

    def name_of(number: Expr) -> str:
        first = number.args[0] if isinstance(number, Op) and number.name == "add" else number
        return program.counters[first.value if isinstance(first, Const) else 0].name  # type: ignore[index]

    def reads(among: Sequence[object]) -> list[str]:
        return [name_of(n.args[0]) for n in among if isinstance(n, Op) and n.name == "counter"]

    names = reads(nodes)
    for node in nodes:
        if isinstance(node, SetCounter):
            own = name_of(node.counter)
            for _ in range(reads(list(kernel.parts(node.value))).count(own)):
                names.remove(own)
    return set(names)


def _is_op(node: object, *names: str) -> bool:
    return isinstance(node, Op) and node.name in names


class Watch(NamedTuple):
    """An earlier position, which is replaced when the turn `until` comes, ever less often."""

    piles: list[list[int]]
    sizes: list[int]
    key: object
    span: int
    until: int
    cards_moved: bool = False
