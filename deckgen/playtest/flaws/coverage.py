"""Steps, moves and cards that no game comes to. What lies behind one is not reported again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.diagnostics import Place
from deckgen.playtest.findings import Finding, listed, sampled
from deckgen.playtest.games import Sought
from deckgen.playtest.proofs.outline import Outline, scripts_of, steps_from
from deckgen.playtest.proofs.reach import dead_end
from deckgen.playtest.tally import Share, Tally
from deckgen.rules import steps
from deckgen.rules.kernel import Choose
from deckgen.rules.model import HOOKS, Design
from deckgen.rules.steps import Script, Step

# With fewer games reaching the rule around it, a step may have been missed by luck.
_VISITS = 20


class Gap(NamedTuple):
    """What was missed, the steps that were lost with it, and what would show it to be reached."""

    finding: Finding
    behind: Script
    sought: Sought


class Coverage:
    """Follows the rules from the top, as far as the games did."""

    def __init__(self, outline: Outline, tally: Tally, counts: Sequence[int]) -> None:
        self._outline, self._tally, self._counts = outline, tally, counts
        engine, spec = outline.engine, outline.spec
        landmarks = enumerate(engine.program.landmarks)
        self._landmarks = {id(each.subject): n for n, each in landmarks if each.kind == "step"}
        self._marks: dict[int, set[int]] = defaultdict(set)
        for site in engine.compiled.sites:
            branches = site.node.branches if isinstance(site.node, Choose) else ()
            for branch, mark in zip(branches, site.marks, strict=True):
                self._marks[id(branch.move)].add(mark)
        self._often = f"in none of {tally.games:,} games"
        self._followed: set[int] = set()
        self.gaps: list[Gap] = []
        for script in spec.main_scripts:
            self._follow(script, tally.watched)
        for number, design in enumerate(engine.rules.designs):
            if tally.used[number]:
                self._follow_card(design, tally.used[number])
        self.gaps += self._unused_cards()

    def _is_missed(self, step: Step) -> bool:
        landmark = self._landmarks.get(id(step))
        return landmark is not None and not self._tally.reached[landmark]

    def _follow(self, script: Script, visits: int, owner: Step | None = None) -> None:
        """`visits` is about how many games came as far as this."""
        if id(script) in self._followed:
            return
        self._followed.add(id(script))
        for index, step in enumerate(script):
            if self._is_missed(step):
                if cause := script[index - 1] if index else owner:
                    self._miss(script[index:], cause, not index, visits)
                return
            if id(step) in self._landmarks:
                visits = self._tally.reached[self._landmarks[id(step)]]
            moves = steps.moves_of(step)
            for name, move in moves.items():
                marks = self._marks[id(move)]
                made = sum(self._tally.used[mark] for mark in marks)
                if made or not marks:
                    self._follow(move.do, made)
                elif visits >= _VISITS:
                    message = (
                        f"the move `{name}` was made {self._often}: {Share(0, self._tally.games)}"
                    )
                    mend = "see that its conditions can be met, or remove it."
                    found = sampled("unused-rule", message, move.place, mend)
                    self.gaps.append(Gap(found, move.do, Sought(used=frozenset(marks))))
            # An `otherwise` is a safety net, and it is no fault if nobody falls.
            for inner in () if moves else steps.scripts_in(step):
                self._follow(inner, visits, step)
            if isinstance(step, steps.Run):
                self._follow(self._outline.spec.routines[step.run].do, visits)

    def _follow_card(self, design: Design, visits: int) -> None:
        for hook in HOOKS:
            script = getattr(design.behaviour, hook)
            is_unheard = script and hook != "when_played" and self._is_missed(script[0])
            if is_unheard and visits >= _VISITS and id(script) not in self._followed:
                message = f"the `{hook}` of `{design.id}` was set off {self._often}"
                verb = "draw" if hook == "when_drawn" else "swap"
                mend = f"only a `{verb}` sets it off. See that one takes this card, or remove it."
                self._add(sampled("never-runs", message, script[0].place, mend), script)
        for script in scripts_of(design):
            self._follow(script, visits)

    def _miss(self, script: Script, cause: Step, is_inside: bool, visits: int) -> None:
        outline = self._outline
        if is_inside and self._may_be_idle(cause):
            return
        proof = dead_end(outline, cause, script if is_inside else None)
        place, what, mend = _explained(cause, script, is_inside)
        routines = outline.spec.routines
        runs = (s.run for s in steps_from([script], outline.spec) if isinstance(s, steps.Run))
        if lost := [
            n for n in dict.fromkeys(runs) if any(map(self._is_missed, routines[n].do[:1]))
        ]:
            what += f", and so the routine {listed(lost)},"
        if proof:
            message = f"{what} can never run: {proof}"
            self._add(Finding("warning", "never-runs", message, place, mend), script)
        elif visits >= _VISITS:
            self._add(sampled("never-runs", f"{what} ran {self._often}", place, mend), script)

    def _add(self, finding: Finding, script: Script) -> None:
        landmarks = [self._landmarks[id(script[0])]] if finding.evidence == "sampled" else []
        self.gaps.append(Gap(finding, script, Sought(landmarks=frozenset(landmarks))))

    def _may_be_idle(self, step: Step) -> bool:
        """A branch may be for a number of players that was not tried, or be a safety net."""
        outline = self._outline
        test = step.if_ if isinstance(step, steps.If) else getattr(step, "while_", None)
        if test is None or any(dead_end(outline, step, inner) for inner in steps.scripts_in(step)):
            return False
        parts = list(outline.parts([test]))
        is_partial = len(self._counts) < len(outline.spec.players.counts)
        sizes = (part for part in parts if part.op in ("size", "can_draw"))
        shared = {
            n
            for part in sizes
            for p in part.walk()
            for n in p.type.piles
            if not outline.rules.per(n)
        }
        is_net = bool(shared) and all(
            part.op != "number" or 0 <= part.number <= 1 for part in parts
        )
        # As in `leader(…) == nobody`, for a tie that these cards happen not to allow.
        is_net = is_net or any(part.op == "nothing" for part in parts)
        counts_seats = any(
            part.op == "seat" or (part.op == "size" and part.args[0].type.base == "player")
            for part in parts
        )
        return is_net or (is_partial and counts_seats)

    def _unused_cards(self) -> Iterator[Gap]:
        outline, most_players = self._outline, max(self._counts)
        unused = {
            number: design
            for number, design in enumerate(outline.rules.designs)
            if (scripts_of(design) or design.behaviour.plays_to)
            and design.copies
            and most_players >= (design.behaviour.min_players or 0)
            and not self._tally.used[number]
        }
        lost = steps_from([gap.behind for gap in self.gaps], outline.spec)
        if any(
            isinstance(step, steps.Play | steps.Tricks | steps.Draw | steps.Deal) for step in lost
        ):
            # Until that is mended, there is no telling whether these have faults of their own.
            return
        for numbers in _by_cause(unused):
            designs = [unused[number] for number in numbers]
            message = (
                f"{listed([d.id for d in designs])} {'were' if designs[1:] else 'was'} used "
                f"{self._often}: {Share(0, self._tally.games)}"
            )
            place, mend = _why_unused(outline, designs)
            yield Gap(
                sampled("unused-card", message, place, mend), (), Sought(used=frozenset(numbers))
            )


def _explained(cause: Step, script: Script, is_inside: bool) -> tuple[Place, str, str]:
    """The place to look at, what did not run, and the mend."""
    verb, line = cause.verb(), script[0].place.line
    if not is_inside:
        what = f"the steps after this `{verb}`"
        if isinstance(cause, steps.Require | steps.Choose | steps.Pay):
            return cause.place, what, "see that it can be met, or remove it and what follows."
        mend = (
            f"play never gets past it to line {line}. Move those steps before it, or remove them."
        )
        return cause.place, what, mend
    if isinstance(cause, steps.If) and cause.else_ and script[0] is cause.else_[0]:
        return (
            cause.place,
            "the `else` of this `if`",
            "see that the condition can fail, or remove the `else`.",
        )
    if isinstance(cause, steps.If | steps.While):
        mend = "see that the condition can be met: check its numbers, and which way it compares."
        return cause.place, f"the steps under this `{verb}`", mend
    return (
        cause.place,
        f"steps under this `{verb}`",
        f"see that it leads to line {line}, or remove that.",
    )


def _by_cause(unused: dict[int, Design]) -> list[list[int]]:
    """Cards that share a rule fail together, and so do many at once."""
    groups: dict[object, list[int]] = defaultdict(list)
    for number, design in unused.items():
        groups[tuple(map(id, scripts_of(design)))].append(number)
    return list(groups.values()) if len(groups) < 3 else [list(unused)]


def _why_unused(outline: Outline, designs: list[Design]) -> tuple[Place, str]:
    first, them = designs[0], "them" if designs[1:] else "it"
    script = first.behaviour.when_played or ()
    is_alike = all(
        design.behaviour.when_played is first.behaviour.when_played for design in designs
    )
    if is_alike and (
        tests := [
            s
            for s in script[: steps.conditions_in(script)]
            if not isinstance(s, steps.Note | steps.Let)
        ]
    ):
        test = tests[0]
        mend = f"see that the `{test.verb()}` on line {test.place.line} can be met."
        return test.place if designs[1:] else first.place, mend
    plays = [step for step in outline.steps if isinstance(step, steps.Play)]
    if not plays and (script or first.behaviour.plays_to):
        return first.place, "no rule lets a card be played. Add `play: me.hand` to the turn."
    if picky := next((step for step in plays if step.where), None):
        mend = f"see that a `play` allows {them}, such as the one on line {picky.place.line}."
        return picky.place if designs[1:] else first.place, mend
    return (
        first.place,
        f"see that players can get {them}, and that the conditions for using {them} can be met.",
    )
