"""Compile a whole program, or a few expressions about one player."""

from collections.abc import Callable, Sequence

from deckgen.engine.codegen.expressions import Expressions
from deckgen.engine.codegen.giveaways import Giveaways
from deckgen.engine.codegen.module import Module
from deckgen.engine.codegen.statements import Links, Statements
from deckgen.engine.cycles import CardEquivalence
from deckgen.engine.machine import Compiled, Site
from deckgen.engine.position import Position
from deckgen.rules.kernel import Choose, EndTurn, Expr, Program, statements


def compile_program(program: Program, module: Module, equivalence: CardEquivalence) -> Compiled:
    links = Links({name: module.function("p") for name in program.procedures})
    next_turn = module.function("b")
    # Set-up and the phases of a turn share the bottom frame, and each leads to the next.
    order = [links.entries[name].name for name in program.phases] + [next_turn.name]
    following = {"setup": next_turn.name, **dict(zip(program.phases, order[1:], strict=True))}
    next_turn.add("if s.imagined or not s.pass_turn(): return None")
    next_turn.add("f[1] = s.current")
    next_turn.jump(order[0])
    others = tuple(each for name, each in program.procedures.items() if name not in program.phases)
    ends_turns_from_within = any(isinstance(node, EndTurn) for node in statements(others))
    frame_size = 2
    for name, procedure in program.procedures.items():
        turn_end = following[name] if name in program.phases else None
        giveaways = Giveaways(program, module.rules, procedure)
        writer = Statements(module, links, procedure.slots, giveaways, turn_end)
        entry = links.entries[name]
        if name in following:
            if ends_turns_from_within:
                entry.add(f"f[0] = {following[name]}")
            writer.block(procedure.body, entry, following[name])
            frame_size = max(frame_size, writer.slots + 1)
        else:
            writer.block(procedure.body, entry, "s.frames.pop()[0]")
            spare = module.name((0,) * (writer.slots - procedure.parameters))
            entry.lines.insert(1, f"    f += {spare}")

    loaded = module.load()
    for table, names in links.tables.items():
        loaded[table] = [name and loaded[links.entries[name].name] for name in names] + [None]
    for site, (node, blocks, marks) in links.sites.items():
        branches = node.branches if isinstance(node, Choose) else ()
        listers = {n: loaded[links.blind[b]] for n, b in enumerate(branches) if b in links.blind}
        loaded[site] = Site(node, tuple(loaded[block] for block in blocks), tuple(marks), listers)
    sites = tuple(loaded[site] for site in links.sites)
    setup = loaded[links.entries["setup"].name]
    return Compiled(setup, loaded[next_turn.name], frame_size, sites, equivalence, module.source)


def compile_measures(
    measures: Sequence[Expr], module: Module
) -> list[Callable[[Position, int], int]]:
    """Each as a function of a position and the player who is `me`."""
    functions = [module.function("m", ("s", "me")) for _ in measures]
    for function, measure in zip(functions, measures, strict=True):
        function.add("f = (0, me); P = s.piles; C = s.counters; F = s.face")
        function.add(f"return {Expressions(module).value(measure)}")
    loaded = module.load()
    return [loaded[function.name] for function in functions]
