"""Kernel statements as blocks of Python.

Code that never waits for a player is ordinary nested Python. Around a choice or a call it is cut
into blocks, each of which returns the block that follows it, or None to rest.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias, assert_never

from deckgen.diagnostics import Place
from deckgen.engine.codegen.costs import is_small, price
from deckgen.engine.codegen.expressions import Expressions
from deckgen.engine.codegen.giveaways import Giveaway, Giveaways
from deckgen.engine.codegen.module import Function, Module
from deckgen.engine.codegen.simplify import simplified
from deckgen.engine.faults import MAX_LAPS
from deckgen.rules import kernel as k
from deckgen.rules.lowering.build import TRUE

_Waiting: TypeAlias = k.Choose | k.Pay | k.Call | k.CallByDesign | k.Announce | k.Section | k.Sealed
# Python allows 20 nested loops.
_MAX_INDENT = 15


@dataclass
class Links:
    """What the blocks of all procedures refer to, to be filled in once they are loaded."""

    entries: dict[str, Function]
    # By the name under which each is looked up.
    sites: dict[str, tuple[k.Choose | k.Pay, list[str], list[int]]] = field(default_factory=dict)
    tables: dict[str, tuple[str | None, ...]] = field(default_factory=dict)
    # For a blind pick, the function that lists the cards at its positions.
    blind: dict[k.Branch, str] = field(default_factory=dict)
    marks: int = 0

    def mark(self) -> int:
        """Marks are negative, so that they share a set with designs."""
        self.marks -= 1
        return self.marks


class Statements:
    """Writes one procedure. `slots` grows as loops need room in its frame."""

    def __init__(
        self, module: Module, links: Links, slots: int, giveaways: Giveaways, turn_end: str | None
    ) -> None:
        self.module, self.links, self.slots = module, links, slots
        # In a phase of a turn, the block to which EndTurn leads.
        self._turn_end = turn_end
        self._giveaways = giveaways
        # Moves that only complete a choice, so that an imagined game does not stop at them.
        self._completing: set[k.Choose] = set()
        self.expressions = Expressions(module)
        self.value, self.test = self.expressions.value, self.expressions.test

    def block(self, block: k.Block, out: Function, ending: str) -> None:
        """Write the statements, and then `return ending` unless they have returned already."""
        out.add(*_own_charge(block))
        for count, node in enumerate(block, 1):
            if isinstance(node, k.EndTurn) and self._turn_end:
                ending = self._turn_end
                break
            if _is_cut(node, _MAX_INDENT - out.depth):
                if count == len(block) and ending.isidentifier():
                    self._cut(node, out, ending)
                    return
                following = self.module.function("b")
                self._cut(node, out, following.name)
                out = following
            else:
                self._plain(node, out)
        self._jump(out, ending)

    def _jump(self, out: Function, block: str) -> None:
        """Only the phases of a turn are run often enough to repay longer code."""
        if self._turn_end:
            out.jump(block)
        else:
            out.add(f"return {block}")

    def _started(self, block: k.Block, following: str, *first: str) -> str:
        if not (block or first):
            return following
        function = self.module.function("b")
        function.add(*first)
        self.block(block, function, following)
        return function.name

    def _inline(self, heading: str, block: k.Block, out: Function, *first: str) -> None:
        with out.under(heading):
            out.add(*first, *_own_charge(block))
            for node in block:
                self._plain(node, out)

    def _plain(self, node: k.Statement, out: Function) -> None:
        assert not isinstance(node, _Waiting)
        value = self.value
        match node:
            case k.If():
                shown, not_shown = self._shown_by(node)
                self._inline(f"if {self.test(node.condition)}:", node.then, out, *shown)
                if node.otherwise or not_shown:
                    self._inline("else:", node.otherwise, out, *not_shown)
            case k.ForEach():
                items = self._charged(node)
                self._inline(
                    f"for {value(node.slot)} in {items}:", node.body, out, *self._work(node)
                )
                out.add(*self._deductions(self._giveaways.after_loop(node)))
            case k.Repeat():
                out.add(f"{value(node.laps)} = 0")
                self._inline(
                    f"while {self.test(node.condition)}:", node.body, out, *self._lap(node)
                )
            case k.Move() if node.at:
                out.add(f"s.insert({value(node.card)}, {value(node.pile)}, {value(node.at)})")
            case k.Flip():
                out.add(f"s.flip({value(node.cards)}, {node.up})")
            case k.Tell():
                out.add(f"s.tell({value(node.card)}, {value(node.designs)}, {value(node.players)})")
            case k.Hide():
                secret = ", ".join(map(value, (node.value, node.among, node.player)))
                out.add(f"s.hide({node.cell}, {secret})")
            case k.Leave():
                out.add(f"if t := s.leave({self.module.name(node.level)}): return t")
            case k.BeginTurn():
                begins = f"s.begin_turn({value(node.player)}, {value(node.follows_on)})"
                out.add(f"if s.imagined or not {begins}: return None")
            case k.Move() if self._turn_end and self.module.has_plain_moves and not node.under:
                self._quick_move(value(node.card), value(node.pile), out)
            case k.Move():
                method = "move_under" if node.under else "move"
                out.add(f"s.{method}({value(node.card)}, {value(node.pile)})")
            case k.Shuffle():
                out.add(f"s.shuffle({value(node.pile)})")
            case k.Reveal():
                out.add(f"s.reveal({value(node.cards)}, {value(node.players)})")
            case k.Assign():
                out.add(f"{value(node.slot)} = {self.expressions.snapshot(node.value)}")
            case k.SetCounter():
                out.add(f"C[{value(node.counter)}] = {value(node.value)}")
            case k.PickAtRandom():
                values = self.module.name(node.values)
                out.add(f"{value(node.slot)} = s.pick({value(node.among)}, {values})")
            case k.Note():
                out.add(f"if s.takes_notes: s.note({node.landmark})")
            case k.Prevent():
                out.add("s.prevent()")
            case k.EndTurn() if self._turn_end:
                out.add(f"return {self._turn_end}")
            case k.EndTurn():
                # A card drawn during set-up has no turn to end.
                out.add("if s.turns: return s.end_phase()")
            case k.NextPlayer():
                out.add(f"s.next = {value(node.player)}")
            case k.Lose():
                out.add(f"s.lose({value(node.player)})")
            case k.Finish():
                out.add(f"return s.finish({value(node.winners)})")
            case k.Stuck():
                out.add(f"return s.get_stuck({self.module.name(node.place)})")
            case _:
                assert_never(node)

    def _quick_move(self, card: str, pile: str, out: Function) -> None:
        """In random play nobody remembers cards, so there is no more to a move than this."""
        out.add(f"c = {card}; p = {pile}")
        with out.under("if s.unasked:"):
            out.add("u = s.where; t = P[u[c]]; u[c] = p")
            out.add("if t[-1] == c: t.pop()", "else: t.remove(c)", "P[p].append(c)")
        out.add("else: s.move(c, p)")

    def _deductions(self, giveaways: list[Giveaway]) -> list[str]:
        """They ask more than the rule itself did, so a fault in one is not the game's."""
        lines = [
            f"        if {self.test(each.when)}: "
            f"s.deduce({self.value(each.pile)}, {self.value(each.designs)}, {each.has})"
            for each in giveaways
        ]
        return lines and ["if s.is_watched:", "    try:", *lines, "    except DeckError: pass"]

    def _shown_by(self, node: k.If) -> list[list[str]]:
        """The deductions if its condition holds, and if it does not."""
        return [self._deductions(self._giveaways.of_if(node, holds)) for holds in (True, False)]

    def _work(self, loop: k.ForEach | k.Repeat) -> list[str]:
        """What one lap pays."""
        work = price(loop) + (price(loop.body) if is_small(loop.body) else 0)
        return [
            f"s.work -= {work}",
            f"if s.work < 0: fault('work', {self.module.name(loop.place)})",
        ]

    def _charged(self, node: k.ForEach) -> str:
        items = self.expressions.snapshot(node.items)
        return f"charged(s, {items}, {self.module.name(node.place)})"

    def _lap(self, node: k.Repeat) -> list[str]:
        laps, place = self.value(node.laps), self.module.name(node.place)
        lines = [f"{laps} = t = {laps} + 1", f"if t > {MAX_LAPS}: fault('laps', {place})"]
        # A loop of moves is bounded by its laps and its work, long before its steps.
        if not any(isinstance(step, k.Choose) and step.purpose == "move" for step in node.body):
            lines += ["s.fuel = t = s.fuel - 1", f"if t < 0: fault('steps', {place})"]
        return [*lines, *self._work(node)]

    def _cut(self, node: k.Statement, out: Function, following: str) -> None:
        """Write a statement that ends `out`, and that leads in the end to the block `following`."""
        assert isinstance(node, k.If | k.Repeat | k.ForEach | _Waiting)
        match node:
            case k.If():
                test = self.test(node.condition)
                shown, not_shown = self._shown_by(node)
                then = self._started(node.then, following, *shown)
                otherwise = self._started(node.otherwise, following, *not_shown)
                out.add(f"if {test}: return {then}")
                self._jump(out, otherwise)
            case k.Repeat():
                head = self.module.function("b")
                out.add(f"{self.value(node.laps)} = 0")
                self._jump(out, head.name)
                if node.condition != TRUE:
                    head.add(f"if not {self.test(node.condition)}: return {following}")
                head.add(*self._lap(node))
                self.block(node.body, head, head.name)
            case k.ForEach():
                self._for_each(node, out, following)
            case k.Choose():
                self._choose(node, out, following)
            case k.Pay():
                self._pay(node, out, following)
            case k.Call():
                entry = self.links.entries[node.procedure].name
                out.add(self._call(node.args, node.place, following), f"return {entry}")
            case k.CallByDesign():
                self._call_by_design(node, out, following)
            case k.Announce():
                body = self._started(node.body, following)
                after = self.module.function("b")
                after.add("t = s.announced; s.announced >>= 1")
                after.add(f"return {following} if t & 1 else {body}")
                out.add(f"if s.imagined: return {body}", "s.announced <<= 1")
                self._cut(node.offer, out, after.name)
            case k.Section():
                if node.level == "round":
                    out.add("if s.ends_with_round: return None")
                end = self._started((), following, "s.sections = s.sections[:-1]")
                level, name = map(self.module.name, (node.level, node.name))
                out.add(
                    f"s.open({level}, {name}, {end})", f"return {self._started(node.body, end)}"
                )
            case k.Sealed():
                end = self._started((), following, "s.end_secrets()")
                out.add(f"return s.begin_secrets({self._started(node.body, end)})")
            case _:
                assert_never(node)

    def _for_each(self, node: k.ForEach, out: Function, following: str) -> None:
        self.slots += 2
        items, index = f"f[{self.slots - 1}]", f"f[{self.slots}]"
        head = self.module.function("b")
        out.add(f"{items} = {self._charged(node)}; {index} = 0", f"return {head.name}")
        head.add(f"if {index} == len({items}): return {following}")
        head.add(f"{self.value(node.slot)} = {items}[{index}]; {index} += 1", *self._work(node))
        self.block(node.body, head, head.name)

    def _call(self, args: tuple[k.Expr, ...], place: Place, following: str) -> str:
        values = ", ".join(map(self.value, args))
        return f"s.call([{following}, {values}], {self.module.name(place)})"

    def _call_by_design(self, node: k.CallByDesign, out: Function, following: str) -> None:
        table = self.module.fresh("T")
        self.links.tables[table] = node.procedures
        skip = " or s.imagined" if node.surprise else ""
        out.add(
            f"d = {self.value(node.design)}",
            f"if not {table}[d]{skip}: return {following}",
            f"s.used[{self.value(node.args[0])}].add(d)",
            self._call(node.args, node.place, following),
            f"return {table}[d]",
        )

    def _site(self, node: k.Choose | k.Pay, blocks: list[str], marks: list[int]) -> str:
        name = self.module.fresh("S")
        self.links.sites[name] = (node, blocks, marks)
        return name

    def _pay(self, node: k.Pay, out: Function, following: str) -> None:
        paid = self._started((), following, f"{self.value(node.slot)} = s.chosen")
        worth = f"{self.module.name(node.worth)}[F[t]]"
        out.add("o = []")
        with out.under(f"for t in {self.expressions.counted(node.cards, 2, node.place)}:"):
            out.add(f"if {worth}: o.append(t)")
        out.add(
            f"s.site = {self._site(node, [paid], [])}; s.player = {self.value(node.player)}",
            f"s.options = (); s.bill = {self.value(node.amount)}; s.purse = o",
            "s.work -= 20 * len(o)",
            "if len(o) > 1: s.stirred = True",
        )

    def _choose(self, node: k.Choose, out: Function, following: str) -> None:
        if node.purpose == "move" and node not in self._completing:
            out.add("if s.imagined: return None")
        out.add("o = []")
        for number, branch in enumerate(node.branches):
            self._note_for_bots(branch)
            self._guarded(branch.when, out, self._lister(number, branch, out))
        marks = [self.links.mark() for _ in node.branches]
        blocks = [
            self._started(branch.body, following, *self._taken(node, branch, mark))
            for branch, mark in zip(node.branches, marks, strict=True)
        ]
        site = self._site(node, blocks, marks)
        shown = self._deductions(self._giveaways.of_no_option(node))
        out.add(
            "if len(o) > 1: s.stirred = True",
            f"elif not o: return {self._started(node.otherwise, following, *shown)}",
        )
        if node.purpose != "move":
            out.add(f"else: t, s.chosen = o[0]; return {site}.blocks[t]")
        with out.under("if s.unasked:"):
            out.add("s.unasked -= 1; t = s.luck; t, s.chosen = o[floor(t() * len(o))]")
            out.add(f"return {site}.blocks[t]")
        out.add(f"s.site = {site}; s.player = {self.value(node.player)}; s.options = o")

    def _note_for_bots(self, branch: k.Branch) -> None:
        first = next((step for step in branch.body if not isinstance(step, k.Note)), None)
        if branch.among and isinstance(first, k.Choose):
            self._completing.add(first)
        if branch.values == "position" and isinstance(branch.among, k.Fold):
            lister = self.module.function("e")
            lister.add(f"return {self.value(branch.among.items)}")
            self.links.blind[branch] = lister.name

    def _guarded(self, condition: k.Expr, out: Function, write: Callable[[], None]) -> None:
        if condition == TRUE:
            return write()
        with out.under(f"if {self.test(condition)}:"):
            return write()

    def _lister(self, number: int, branch: k.Branch, out: Function) -> Callable[[], None]:
        def write() -> None:
            among = branch.among and simplified(branch.among, {})
            if among is None:
                out.add(f"o.append(({number}, 0))")
            elif isinstance(among, k.Fold) and among.how == "only":
                self.expressions.loop(among, out, f"if {{body}}: o.append(({number}, {{item}}))")
            else:
                out.add(f"for u in {self.expressions.counted(among, 3)}: o.append(({number}, u))")

        return write

    def _taken(self, node: k.Choose, branch: k.Branch, mark: int) -> list[str]:
        lines = [f"{self.value(branch.slot)} = s.chosen"] if branch.slot else []
        lines += self._deductions(self._giveaways.of_branch(node, branch))
        used = f"s.used[{self.value(node.player)}]"
        if branch.move and branch.plays:
            return [*lines, f"u = {used}; u.add({mark}); u.add(F[s.chosen])"]
        if branch.move:
            lines.append(f"{used}.add({mark})")
        return [*lines, f"{used}.add(F[s.chosen])"] if branch.plays else lines


def _own_charge(block: k.Block) -> list[str]:
    return [] if is_small(block) else [f"s.work -= {price(block)}"]


def _is_cut(node: object, room: int) -> bool:
    """Whether a statement waits, or is nested more deeply than there is room to indent."""
    if isinstance(node, k.If):
        inner = node.then + node.otherwise
    elif isinstance(node, k.ForEach | k.Repeat):
        inner = node.body
    else:
        return isinstance(node, _Waiting)
    return room <= 0 or any(_is_cut(each, room - 1) for each in inner)
