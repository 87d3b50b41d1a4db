"""Prove that nothing which decides the game depends on a card."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from deckgen.playtest.findings import Finding, listed
from deckgen.playtest.proofs.outline import (
    Outline,
    formulas_of,
    piles_holding,
    scripts_of,
    steps_from,
)
from deckgen.rules import steps
from deckgen.rules.model import BOX, Design
from deckgen.rules.sentences.shapes import label_tested
from deckgen.rules.steps import Formula, Step
from deckgen.rules.terms import Term

# These change nothing themselves, though the steps inside them may.
_IDLE = (
    (steps.Note | steps.Let | steps.Require | steps.Choose | steps.Roll | steps.Run | steps.May)
    | (steps.If | steps.ForEach | steps.Repeat | steps.As | steps.Against | steps.Attempt)
    | (steps.EachPlayer | steps.EachTeam | steps.OneOf | steps.AtOnce)
)
# A few plain cards among many that count may be a slip. More than this share are the usual cards.
_FEW = 1 / 3


def useless_cards(outline: Outline) -> Iterator[Finding]:
    reading = _Reading(outline)
    playing = [(n, d) for n, d in enumerate(outline.rules.designs) if d.copies]
    idle = [d for n, d in playing if d.behaviour.first_pile != BOX and not reading.matters(n)]
    by_mend: dict[str, list[Design]] = defaultdict(list)
    for pile in dict.fromkeys(design.behaviour.first_pile for design in idle):
        everything = [d for d in outline.designs if d.behaviour.first_pile == pile]
        blanks = [d for d in idle if d.behaviour.first_pile == pile]
        counting = len(everything) - len(blanks)
        # A game may well be mostly blanks, or have one card to look for and one to pad the deck.
        are_few = counting >= 2 and _copies(blanks) <= _FEW * _copies(everything)
        for design in blanks:
            if scripts_of(design) or are_few or (design.behaviour.plays_to and counting):
                by_mend[reading.mend(design, everything)].append(design)
    for mend, designs in by_mend.items():
        message = (
            f"{listed([design.id for design in designs])} can be played or kept, but nothing that "
            f"decides the game depends on {'them' if designs[1:] else 'it'}"
        )
        yield Finding("warning", "useless-card", message, designs[0].place, mend)


def _copies(designs: list[Design]) -> int:
    return sum(design.copies for design in designs)


class _Reading:
    """What the rules that can affect the result make of cards. In doubt, a card matters."""

    def __init__(self, outline: Outline) -> None:
        self._outline, self._rules = outline, outline.rules
        # The counters that something reads, other than to change a counter that nothing reads.
        self._counters: set[str] = set()
        while True:
            formulas = self._live_formulas()
            counters = {part.name for part in outline.parts(formulas) if part.op == "counter"}
            if counters <= self._counters:
                break
            self._counters |= counters
        # The cards, kinds and values that rules ask for, and those that cards' rules only aim at.
        self._labels: set[str] = set()
        self._targets: set[str] = set()
        # The fields that are read, and those of them in which a zero may still count.
        self._fields: set[str] = set()
        self._compared: set[str] = set()
        self._reads_any_card = False
        self._read_all(formulas)
        self._counted = self._counted_piles()
        self._reached = cache(self._piles_reached)

    def _read_all(self, formulas: list[Formula]) -> None:
        outline = self._outline
        aiming = {vars(s).get("where") for s in steps_from(outline.card_scripts, outline.spec)}
        for formula in formulas:
            labels = self._targets if formula in aiming else self._labels
            self._read(outline.terms[formula], labels, is_added=False)
        for step in outline.steps:
            if isinstance(step, steps.Pay):
                self._fields.add(step.with_)
            elif isinstance(step, steps.Transfer):
                self._compared.update(filter(None, (step.highest, step.lowest)))
        self._fields |= self._compared
        # A field that is read may name other cards, as needs do.
        for design in outline.designs:
            for fact in (fact for name, fact in design.facts.items() if name in self._fields):
                values = fact if isinstance(fact, tuple) else [fact]
                self._labels.update(each for each in values if isinstance(each, str))
        for play in self._rewarded_plays():
            label = label_tested(outline.terms[play.where]) if play.where else None
            self._labels.update(filter(None, [label]))
            self._reads_any_card |= not label

    def _rewarded_plays(self) -> Iterator[steps.Play]:
        """Those that score whichever card is played."""
        outline, spec = self._outline, self._outline.spec
        scripts = [*spec.main_scripts, *(each.do for each in spec.routines.values())]
        scripts += (inner for step in outline.steps for inner in steps.scripts_in(step))
        for script in scripts:
            for index, play in enumerate(script):
                after = steps_from([script[index:]], spec) if isinstance(play, steps.Play) else []
                gains = (v for s in after if isinstance(s, steps.Add) for _, v in self._changes(s))
                if any(outline.terms[gain].op in ("number", "constant") for gain in gains):
                    assert isinstance(play, steps.Play)
                    yield play

    def _live_formulas(self) -> list[Formula]:
        outline, spec = self._outline, self._outline.spec
        found = [*outline.stops, *outline.aims, spec.first, spec.rounds and spec.rounds.count]
        found += [limit.max for pile in self._rules.piles.values() for limit in pile.limit]
        found += [reaction.if_ for reaction in self._rules.reactions]
        for step in outline.steps:
            if isinstance(step, steps.Set | steps.Add):
                found += [value for _, value in self._changes(step)]
            elif isinstance(step, steps.Play) and _only_allows(step, outline):
                # That a card may be played does not yet make it matter.
                found += [step.play, step.to]
            else:
                found += [formula for _, formula in formulas_of(step)]
        return [formula for formula in found if formula and formula in outline.terms]

    def _changes(self, step: steps.Set | steps.Add) -> list[tuple[Formula, Formula]]:
        """Those to counters that count. Which of several is meant may depend on a card too."""
        terms, changes = self._outline.terms, getattr(step, step.verb())
        live = [
            (c, value)
            for c, value in changes.items()
            if terms[c].name in self._counters or terms[c].name in self._rules.built_in.values()
        ]
        return live + [(c, c) for c, _ in live if terms[c].args]

    def _read(self, term: Term, labels: set[str], is_added: bool) -> None:
        args = term.args
        if term.op in ("field", "value_field"):
            (self._fields if is_added else self._compared).add(term.name)
        elif term.op == "figure":
            self._compared.update(self._rules.values_of(args[1].type.trait or "kind"))
        elif term.op == "is" or (term.op == "symbol" and not term.type.trait):
            labels.add(term.name)
        elif _is_about_any_card(term):
            self._reads_any_card = True
        for index, arg in enumerate(args):
            self._read(arg, labels, is_added=term.op == "sum" and index == 1)

    def _counted_piles(self) -> set[str]:
        """The piles in which any card at all adds to a score, or holds up a win."""
        outline = self._outline
        scoring = [*outline.aims]
        for step in outline.steps:
            if isinstance(step, steps.Set | steps.Add):
                scoring += [value for _, value in self._changes(step)]
            elif isinstance(
                step, steps.Let | steps.Run | steps.GoOut | steps.Win | steps.Lose
            ) or any(
                isinstance(inner, steps.Win | steps.Lose | steps.GoOut | steps.Add)
                for inner in steps.walk([step])
            ):
                scoring += [formula for _, formula in formulas_of(step)]
        sizes = [part for part in outline.parts(scoring) if part.op == "size"]
        sizes = [part for part in sizes if part.args[0].type.base in ("card", "group")]
        # Cards that have been given a name may be from any pile.
        return {name for part in sizes for name in piles_holding(part.args[0]) or self._rules.piles}

    def matters(self, number: int) -> bool:
        rules, design = self._rules, self._rules.designs[number]
        homes = frozenset(filter(None, (design.behaviour.first_pile, design.behaviour.plays_to)))
        facts = {**design.facts, **({"kind": design.kind} if design.kind else {})}
        # That any of its kind may be stolen from the table gives a card no purpose there.
        targets = self._targets - set(rules.kinds) if design.behaviour.plays_to else self._targets
        return (
            self._reads_any_card
            or bool(design.behaviour.stands_for)
            or any(
                name in self._compared or (name in self._fields and fact)
                for name, fact in facts.items()
            )
            or any(number in rules.labels.get(label, ()) for label in self._labels | targets)
            or any(map(self._has_effect, steps_from(scripts_of(design), rules.spec)))
            or bool(self._counted & self._reached(homes))
        )

    def _has_effect(self, step: Step) -> bool:
        if not isinstance(step, steps.Set | steps.Add):
            return not isinstance(step, _IDLE)
        values = (
            self._outline.terms[value]
            for counter, value in self._changes(step)
            if value is not counter
        )
        return any(isinstance(step, steps.Set) or (v.op, v.number) != ("number", 0) for v in values)

    def _piles_reached(self, homes: frozenset[str]) -> set[str]:
        """All that a card may get to from these."""
        outline, reached = self._outline, set(homes)
        if any(isinstance(step, steps.Swap) for step in outline.steps):
            return set(self._rules.piles)
        for _ in self._rules.piles:
            for step in outline.steps:
                keys = ("from_", step.verb())
                terms = (outline.terms.get(f) for key, f in formulas_of(step) if key in keys)
                sources = (piles_holding(t) for t in terms if t and t.type.base in ("pile", "card"))
                if any(not piles or piles & reached for piles in sources):
                    reached |= outline.filled_by([step])
        return reached

    def mend(self, design: Design, kin: list[Design]) -> str:
        inside = steps_from(scripts_of(design), self._rules.spec)
        changed = [
            c for s in inside if isinstance(s, steps.Set | steps.Add) for c in getattr(s, s.verb())
        ]
        if unread := sorted({self._outline.terms[c].name for c in changed} - self._counters):
            return f"no rule reads {listed(unread)}. Use it in `win` or `ranking`, or correct it."
        if scripts_of(design):
            return "its rule changes nothing. Give it an effect, or remove the card."
        for name in sorted(self._fields):
            if 2 * sum(name in each.facts for each in kin) > len(kin):
                return f"give it a `{name}`, as other cards have, or remove it."
        return "let a rule or another card ask for it, give it an effect, or remove it."


def _only_allows(play: steps.Play, outline: Outline) -> bool:
    """Whether its `where` just says which kinds of card this move is for."""
    parts = outline.parts([play.where])
    return all(part.op in ("is", "or", "design", "variable") for part in parts)


def _is_about_any_card(term: Term) -> bool:
    """Whether it tests cards that it does not name, as in looking for a pair, or for any other."""
    if term.op == "every_card" or (term.op == "not" and any(p.op == "is" for p in term.walk())):
        return True
    if term.op in ("same", "sets", "in_sets", "largest_set", "different"):
        return term.args[1].type.base in ("card", "design")
    sides = [
        arg.type.base == "design" and arg.op not in ("symbol", "nothing", "field")
        for arg in term.args
    ]
    return (term.op in ("eq", "ne", "in") and all(sides)) or (
        term.op in ("covers", "missing") and sides[1]
    )
